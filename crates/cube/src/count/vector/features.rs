//! The one place that asks what the processor has.

/// A set of instructions that some kernel is written for.
#[derive(Clone, Copy)]
pub(in crate::count) enum Instructions {
    Avx2,
    /// `avx512bw`, `avx512dq` and `popcnt`.
    Avx512,
    /// Those and `avx512vbmi`, which looks bytes up in a long table.
    Avx512Bytes,
}

impl Instructions {
    pub fn are_present(self) -> bool {
        match self {
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            Self::Avx512 => {
                is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("popcnt")
            }
            Self::Avx512Bytes => {
                Self::Avx512.are_present() && is_x86_feature_detected!("avx512vbmi")
            }
        }
    }
}
