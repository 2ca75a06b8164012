"""The package's exceptions."""


class PulucError(ValueError):
    """The base of every error that puluc raises for a bad value."""


class RulesError(PulucError):
    """An option or its value is not allowed, or something belongs to other rules."""


class IllegalActionError(PulucError):
    """An action cannot be played. The message says why, and nothing has changed."""


class FormatError(PulucError):
    """A file, or a state's text, does not describe what it should."""


class TooLargeError(PulucError):
    """Some input or work is past a limit. The message gives the size and the limit."""


class RulesFileError(RulesError, FormatError):
    """A file holds rules that are not allowed, so that either handler may catch it."""
