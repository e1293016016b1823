//! Chooses at run time which instructions the hot code is compiled for.

/// A set of instructions. A value of one of these types proves that the processor has them.
pub trait Instructions: Copy {
    /// Runs `work` in a function of its own that is compiled for these instructions.
    /// Only what is inlined into `work` gains from them.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// Whatever the target is sure to have.
#[derive(Clone, Copy)]
pub struct Portable;

impl Instructions for Portable {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Defines the [`Instructions`] that need some features of an x86-64 processor.
macro_rules! x86_instructions {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),*) => {
        $(#[$doc])*
        #[cfg(target_arch = "x86_64")]
        #[derive(Clone, Copy)]
        pub struct $name(());

        #[cfg(target_arch = "x86_64")]
        impl $name {
            fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        #[cfg(target_arch = "x86_64")]
        impl Instructions for $name {
            #[inline(always)]
            fn run<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])*
                fn with_features<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: `self` exists only where the processor has these features.
                unsafe { with_features(work) }
            }
        }
    };
}

x86_instructions! {
    /// AVX2, and the instructions that came with it.
    Avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

x86_instructions! {
    /// AVX-512. Asking for VBMI2 leaves out the first processors that had it, which lower their clock for it.
    Avx512: "avx512bw", "avx512dq", "avx512vl", "avx512vbmi2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

/// Some [`Instructions`] that are at hand. All give the same bits.
#[derive(Clone, Copy)]
pub enum Processor {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Processor {
    /// The fastest.
    pub fn detect() -> Self {
        Self::all().next().unwrap_or(Self::Portable)
    }

    /// All that are at hand, fastest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        candidates.into_iter().flatten()
    }
}

/// Evaluates `$body` with `$simd` bound to the [`Instructions`] of a [`Processor`].
macro_rules! dispatch {
    ($processor:expr, |$simd:ident| $body:expr) => {
        match $processor {
            $crate::processor::Processor::Portable => {
                let $simd = $crate::processor::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::processor::Processor::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::processor::Processor::Avx512($simd) => $body,
        }
    };
}

/// Evaluates `$body` in a function that is compiled for the [`Instructions`] `$simd`.
macro_rules! compiled_for {
    ($simd:expr, $body:expr) => {
        $crate::processor::Instructions::run(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}

pub(crate) use {compiled_for, dispatch};
