//! Table files. `docs/formats.md` specifies them.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use super::{
    cell::Cell,
    index::{Detail, Index, Plan},
    solution::{Solution, Solved},
};
use crate::{
    error::{FormatError, RunError, require},
    files::{FileError, write_atomically},
    game::Side,
    puluc::Puluc,
    run::memory::{allocate, reserve},
};

const MAGIC: [u8; 8] = *b"PULUCSOL";
const VERSION: u32 = 2;
const MAX_HEADER: u32 = 1 << 16;
/// The numbers that are read or written at a time.
const CHUNK: usize = 1 << 13;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    rules: Puluc,
    opponent: Option<Side>,
    burnt_apart: bool,
    residual: f64,
    /// Only in version 2. JSON has no infinity, and no error is over 1, so 1 stands for unknown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error_bound: Option<f64>,
}

impl Solution {
    /// Writes the table to a file. A failure leaves any old file whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write_atomically(path.as_ref(), |file| self.write_to(file))
    }

    /// Writes what [`Solution::save`] does, to anywhere.
    pub fn write_to(&self, mut to: impl Write) -> io::Result<()> {
        let Solved { index, values, opponent, replies, residual, error_bound } = &*self.0;
        let version = if error_bound.is_some() { VERSION } else { 1 };
        let (rules, burnt_apart) = (index.game, index.detail.burnt);
        let header = serde_json::to_vec(&Header {
            rules,
            opponent: *opponent,
            burnt_apart,
            residual: *residual,
            error_bound: error_bound.map(|bound| bound.min(1.0)),
        })?;
        let mut sum = Hasher::new();
        let mut put = |bytes: &[u8]| {
            sum.update(bytes);
            to.write_all(bytes)
        };
        put(&[&MAGIC[..], &version.to_le_bytes(), &(header.len() as u32).to_le_bytes(), &header]
            .concat())?;
        for chunk in values.chunks(CHUNK) {
            put(chunk
                .iter()
                .map(|cell| cell.get().to_le_bytes())
                .collect::<Vec<_>>()
                .as_flattened())?;
        }
        for chunk in replies.chunks(CHUNK) {
            put(chunk.iter().map(|reply| reply.to_le_bytes()).collect::<Vec<_>>().as_flattened())?;
        }
        to.write_all(&sum.finalize().to_le_bytes())
    }

    /// Reads a table file, and checks all of it.
    pub fn load(path: impl AsRef<Path>) -> Result<Solution, FileError> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| FileError::io(path, error))?;
        let size = file.metadata().map_err(|error| FileError::io(path, error))?.len();
        Reader { from: file, path, sum: Hasher::new() }
            .solution(size)
            .map_err(|error| error.in_file(path))
    }

    /// Reads the bytes of a table file, and checks all of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Solution, FileError> {
        Reader { from: bytes, path: Path::new(""), sum: Hasher::new() }.solution(bytes.len() as u64)
    }
}

fn too_large(why: RunError) -> FileError {
    FileError::too_large(FormatError::new(why.to_string()))
}

struct Reader<'a, R> {
    from: R,
    path: &'a Path,
    sum: Hasher,
}

impl<R: Read> Reader<'_, R> {
    fn solution(mut self, size: u64) -> Result<Solution, FileError> {
        require!(self.array()? == MAGIC, "this is not a solution table");
        let (version, length) =
            (u32::from_le_bytes(self.array()?), u32::from_le_bytes(self.array()?));
        require!(
            version <= VERSION,
            "the table is of format version {version}, newer than the {VERSION} that this release reads; upgrade puluc"
        );
        require!(version > 0 && length <= MAX_HEADER, "the table's header is damaged");
        let mut header = vec![0; length as usize];
        self.fill(&mut header)?;
        let Header { rules, opponent, burnt_apart, residual, error_bound } =
            serde_json::from_slice(&header)
                .map_err(|why| FormatError::new(format!("the table's header is damaged: {why}")))?;
        require!(error_bound.is_some() == (version > 1), "the table's header is damaged");

        let plan = Plan::new(&rules, Detail { sides: opponent.is_some(), burnt: burnt_apart });
        let cells = plan.totals().1 * u128::from(rules.throws_per_turn);
        let value_count = cells * plan.views() as u128;
        let reply_count = opponent.map_or(0, |_| cells * rules.corn.outcomes().count() as u128);
        let expected = 20 + u128::from(length) + 8 * value_count + 4 * reply_count;
        require!(
            expected == size.into(),
            TableSize { given: size, expected: expected.try_into().unwrap_or(i128::MAX) }
        );

        let values = self
            .numbers(value_count, |cell: &mut Cell, bytes| cell.set(f64::from_le_bytes(bytes)))?;
        let replies =
            self.numbers(reply_count, |reply, bytes| *reply = i32::from_le_bytes(bytes))?;
        let sum = self.sum.clone().finalize();
        require!(
            self.array()? == sum.to_le_bytes(),
            "the table is damaged: its checksum does not match"
        );
        let in_range = values.iter().all(|cell| (-1.0..=1.0).contains(&cell.get()));
        require!(
            in_range
                && [residual, error_bound.unwrap_or(0.0)].iter().all(|it| (0.0..=1.0).contains(it)),
            "the table is damaged: a value is out of range"
        );
        // Building the index cannot fail softly, so first make sure that there is room for it.
        reserve::<u8>(3 * plan.census.ranking_bytes() + (1 << 20)).map_err(too_large)?;
        Ok(Solution(Arc::new(Solved {
            index: Index::new(plan),
            values,
            opponent,
            replies,
            residual,
            error_bound: error_bound.map(|bound| if bound < 1.0 { bound } else { f64::INFINITY }),
        })))
    }

    fn numbers<T: Default, const N: usize>(
        &mut self,
        count: u128,
        set: impl Fn(&mut T, [u8; N]),
    ) -> Result<Vec<T>, FileError> {
        let mut bytes = vec![[0; N]; CHUNK];
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let mut numbers = allocate(count, || Ok(())).map_err(too_large)?;
        for chunk in numbers.chunks_mut(CHUNK) {
            self.fill(bytes[..chunk.len()].as_flattened_mut())?;
            chunk.iter_mut().zip(&bytes).for_each(|(number, &bytes)| set(number, bytes));
        }
        Ok(numbers)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], FileError> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), FileError> {
        self.from.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                FormatError::new("this is not a whole solution table: it ends too soon").into()
            }
            _ => FileError::io(self.path, error),
        })?;
        self.sum.update(bytes);
        Ok(())
    }
}
