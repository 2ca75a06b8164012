//! How much memory there is, and taking it without an abort.

#[cfg(feature = "solve")]
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::error::RunError;

#[cfg(feature = "solve")]
pub(crate) fn available_memory() -> u64 {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(ram);
    // It is 0 on a system that sysinfo does not know. There, allocation alone can refuse.
    let free = Some(system.available_memory()).filter(|&free| free > 0).unwrap_or(u64::MAX);
    system
        .cgroup_limits()
        .map_or(free, |limits| free.min(limits.total_memory.saturating_sub(limits.rss)))
}

pub(crate) fn in_units(bytes: u128) -> String {
    match bytes {
        ..0x10_0000 => format!("{bytes} bytes"),
        0x10_0000..0x4000_0000 => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
        0x4000_0000..0x100_0000_0000 => format!("{:.1} GiB", bytes as f64 / f64::from(1 << 30)),
        _ => format!("{:.0} TiB", bytes as f64 / (1u64 << 40) as f64),
    }
}

/// `len` default values, or an error where the system has no room for them.
pub(crate) fn allocate<T: Default>(
    len: usize,
    carry_on: impl Fn() -> Result<(), RunError>,
) -> Result<Vec<T>, RunError> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| {
        RunError::TooLarge(format!(
            "cannot allocate {}",
            in_units(len as u128 * size_of::<T>() as u128)
        ))
    })?;
    while values.len() < len {
        carry_on()?;
        values.resize_with(len.min(values.len() + (1 << 22)), T::default);
    }
    Ok(values)
}
