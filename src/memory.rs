//! Large arrays, and getting at them in time.

use std::ops::{Deref, Range};

use bytemuck::Zeroable;

const CACHE_LINE: usize = 64;

/// An array made on the heap, as the large ones would not fit a Windows stack.
pub fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

/// A large array that starts on a cache line. Its pages are touched only when used, which an
/// aligned allocation would not promise.
pub struct CacheAligned<T> {
    block: Box<[T]>,
    used: Range<usize>,
}

impl<T: Zeroable> CacheAligned<T> {
    /// `None` if the system refuses.
    pub fn zeroed(length: usize) -> Option<Self> {
        let slack = CACHE_LINE / size_of::<T>();
        let block: Box<[T]> = bytemuck::try_zeroed_slice_box(length + slack).ok()?;
        let start = block.as_ptr().align_offset(CACHE_LINE).min(slack);
        #[cfg(target_os = "linux")]
        ask_for_huge_pages(&block);
        Some(Self { block, used: start..start + length })
    }
}

impl<T> Deref for CacheAligned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.block[self.used.clone()]
    }
}

/// With small pages, nearly every probe of a large table also misses the TLB.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(block: &[T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = block.as_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(block).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `block`, and the advice changes none of its contents.
        unsafe { libc::madvise(start.add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
    }
}

/// Starts bringing `value` into the processor's cache.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}
