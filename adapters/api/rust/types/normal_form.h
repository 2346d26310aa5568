#pragma once

#include <deque>

#include "adapters/api/rust/model/crate.h"
#include "adapters/api/rust/types/standard.h"

namespace seamlint::rust {

/// Gives each local or described item its `signature`, in which spellings of one meaning are equal:
/// - aliases are expanded, default arguments filled in and `Self` replaced;
/// - generics are numbered, and those of the owner, elided lifetimes and `impl Trait` arguments are among
/// them;
/// - inline, `where` and implicit `Sized` bounds are one list, with no `?Sized`;
/// - each `dyn` has its lifetime, and an `async fn` returns `impl Future`.
void normalize_signatures(std::deque<Item>& items, const Standard& standard, Arena& arena,
                          bool captures_all_lifetimes);

/// The term for generic number `index`.
Term generic_term(const Generic& generic, std::size_t index);

}  // namespace seamlint::rust
