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

/// AVX2, and the instructions that came with it.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    fn detect() -> Option<Self> {
        let counts_bits = is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("lzcnt");
        let moves_bits = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        (is_x86_feature_detected!("avx2") && counts_bits && moves_bits).then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Instructions for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only where the processor has these features.
        unsafe { with_avx2(work) }
    }
}

/// The best [`Instructions`] that are at hand. All give the same bits.
#[derive(Clone, Copy)]
pub enum Processor {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Processor {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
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
