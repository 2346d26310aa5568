#include "adapters/sources/helm/values/heap.h"

#include "base/text.h"

namespace seamlint::helm {

void Heap::check_text_size(std::size_t bytes) {
  if (bytes > max_text_bytes)
    throw LimitReached{fmt::format("it writes more than {} MiB of text", max_text_bytes >> 20)};
}

void Heap::check_item_count(std::size_t count) {
  if (count > max_items)
    throw LimitReached{fmt::format("it repeats something more than {} times", max_items)};
}

void Heap::too_deep() { throw LimitReached{fmt::format("it nests more than {} deep", max_nesting)}; }

void Heap::too_many_steps() { throw LimitReached{fmt::format("it takes more than {} steps", max_steps)}; }

void Heap::too_much_memory() {
  throw LimitReached{fmt::format("it needs more than {} MiB of memory", max_heap_bytes >> 20)};
}

}  // namespace seamlint::helm
