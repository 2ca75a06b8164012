// The core writes names as far_end, and JavaScript as farEnd.

export function camelCase(name: string): string {
  return name.replace(/([a-z])_([a-z])/g, (_, a: string, b: string) => a + b.toUpperCase());
}

export function snakeCase(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, (_, a: string, b: string) => `${a}_${b.toLowerCase()}`);
}
