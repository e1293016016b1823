//! Large arrays, and prefetching from them.

pub use self::aligned::CacheAligned;

/// An array made on the heap, as the large ones would not fit a Windows stack.
pub fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

/// Takes the pages straight from the system. An allocator such as glibc's keeps a freed array of up
/// to 32 MiB for later, and a few resized hash tables would then break the memory limit.
#[cfg(unix)]
mod aligned {
    use std::ops::Deref;
    use std::ptr::{self, NonNull};

    use bytemuck::Zeroable;

    /// A large array that starts on a cache line. Its pages cost memory only once they are used.
    pub struct CacheAligned<T>(NonNull<[T]>);

    // SAFETY: it owns its items, as a `Box<[T]>` does.
    unsafe impl<T: Send> Send for CacheAligned<T> {}
    // SAFETY: as above.
    unsafe impl<T: Sync> Sync for CacheAligned<T> {}

    impl<T: Zeroable> CacheAligned<T> {
        /// `None` if the system refuses, or if `length` is 0.
        pub fn zeroed(length: usize) -> Option<Self> {
            let bytes = length.checked_mul(size_of::<T>())?;
            let access = libc::PROT_READ | libc::PROT_WRITE;
            let kind = libc::MAP_PRIVATE | libc::MAP_ANON;
            // SAFETY: the system chooses the address, so no existing memory is affected.
            let start = unsafe { libc::mmap(ptr::null_mut(), bytes, access, kind, -1, 0) };
            let start = NonNull::new(start).filter(|_| start != libc::MAP_FAILED)?;
            // With small pages, nearly every probe of a large table also misses the TLB.
            #[cfg(target_os = "linux")]
            // SAFETY: the range is the new mapping, and the advice changes none of its contents.
            unsafe {
                libc::madvise(start.as_ptr(), bytes, libc::MADV_HUGEPAGE)
            };
            Some(Self(NonNull::slice_from_raw_parts(start.cast(), length)))
        }
    }

    impl<T> Deref for CacheAligned<T> {
        type Target = [T];

        fn deref(&self) -> &[T] {
            // SAFETY: the mapping starts on a page, began as zeros, and lasts as long as `self`.
            unsafe { self.0.as_ref() }
        }
    }

    impl<T> Drop for CacheAligned<T> {
        fn drop(&mut self) {
            // SAFETY: this is the whole mapping, and no reference to it outlives `self`.
            unsafe { libc::munmap(self.0.as_ptr().cast(), self.0.len() * size_of::<T>()) };
        }
    }
}

/// Windows' allocator returns a large array to the system itself, and WebAssembly never can.
#[cfg(not(unix))]
mod aligned {
    use std::ops::{Deref, Range};

    use bytemuck::Zeroable;

    const CACHE_LINE: usize = 64;

    /// A large array that starts on a cache line. Its pages cost memory only once they are used,
    /// which an aligned allocation would not promise.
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
            Some(Self { block, used: start..start + length })
        }
    }

    impl<T> Deref for CacheAligned<T> {
        type Target = [T];

        fn deref(&self) -> &[T] {
            &self.block[self.used.clone()]
        }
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
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing. Stable Rust has no intrinsic for it on Arm.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{address}]",
            address = in(reg) std::ptr::from_ref(_value),
            options(nostack, readonly, preserves_flags),
        );
    }
}
