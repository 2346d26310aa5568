#include "adapters/sources/helm/values/text.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::helm {
namespace {

/// A run takes more memory than its text, so their number has a limit too.
constexpr std::size_t max_runs = max_heap_bytes / 4 / sizeof(Run);

bool holds_unknown_mark(std::string_view chars) { return chars.find(unknown_mark) != std::string_view::npos; }

}  // namespace

std::span<const Run> Text::runs_in(std::size_t begin, std::size_t end) const {
  if (begin >= end || runs.empty()) return {};
  const Run* first = runs.data();
  const Run* stop = first + runs.size();
  if (begin > 0)
    first = std::partition_point(first, stop, [&](const Run& run) { return run.begin <= begin; }) - 1;
  const Run* last = end < chars.size() ? first : stop;
  while (last != stop && last->begin < end) ++last;
  return {first, last};
}

Span Text::place(std::size_t begin, std::size_t end) const {
  if (chars.empty()) return {};
  begin = std::min(begin, chars.size() - 1);
  const Run& run = runs_in(begin, begin + 1).front();
  const std::size_t run_end = &run == &runs.back() ? chars.size() : (&run + 1)->begin;
  const std::size_t skipped = begin - run.begin;
  const std::size_t size = std::clamp(end, begin, run_end) - begin;
  switch (run.kind) {
    case Run::Kind::literal:
      return run.written.source->span(run.written.begin + skipped, run.written.begin + skipped + size);
    case Run::Kind::value:
      return run.value->span_of(run.offset + skipped, run.offset + skipped + size);
    case Run::Kind::key:
      return run.value->key_span;
    default:
      return run.written;
  }
}

Run Text::summary() const {
  Run made;
  for (const Run& run : runs) {
    made.marks |= run.marks;
    if (run.value != nullptr) made.value = run.value;
  }
  return made;
}

const Text& make_text(Heap& heap, std::string_view chars, Run run) {
  run.begin = 0;
  return heap.keep(Text{chars, {&heap.keep(run), 1}, holds_unknown_mark(chars)});
}

void TextBuilder::append(std::string_view chars, Run run) {
  if (chars.empty()) return;
  Heap::check_text_size(std::max(chars_.size() + chars.size(), runs_.size() * (max_text_bytes / max_runs)));
  run.begin = chars_.size();
  runs_.push_back(run);
  chars_ += chars;
}

void TextBuilder::append(const Text& text, std::size_t begin, std::size_t end) {
  if (begin >= end) return;
  Heap::check_text_size(std::max(chars_.size() + end - begin, runs_.size() * (max_text_bytes / max_runs)));
  for (Run run : text.runs_in(begin, end)) {
    const std::size_t skipped = run.begin < begin ? begin - run.begin : 0;
    (run.kind == Run::Kind::literal ? run.written.begin : run.offset) += skipped;
    run.begin = chars_.size() + run.begin + skipped - begin;
    runs_.push_back(run);
  }
  chars_.append(text.chars.data() + begin, end - begin);
}

void TextBuilder::append_part(const Text& text, std::string_view part) {
  if (part.empty()) return;
  const std::size_t begin = part.data() - text.chars.data();
  append(text, begin, begin + part.size());
}

void TextBuilder::append_spaces(std::size_t count) {
  Heap::check_text_size(count);
  append_layout(std::string(count, ' '));
}

std::size_t TextBuilder::first_run_from(std::size_t from) const {
  std::size_t first = runs_.size();
  while (first > 0 && runs_[first - 1].begin >= from) --first;
  return first;
}

void TextBuilder::sign(std::size_t from, Span action) {
  for (std::size_t index = first_run_from(from); index < runs_.size(); ++index) {
    if (!runs_[index].written) runs_[index].written = action;
  }
}

void TextBuilder::truncate(std::size_t size) {
  runs_.resize(first_run_from(size));
  chars_.resize(size);
}

const Text& TextBuilder::take(Heap& heap, std::size_t from) {
  const std::string_view chars = heap.copy(std::string_view(chars_).substr(from));
  const std::span<Run> runs = heap.copy_all(std::span<const Run>(runs_).subspan(first_run_from(from)));
  for (Run& run : runs) run.begin -= from;
  truncate(from);
  return heap.keep(Text{chars, runs, holds_unknown_mark(chars)});
}

const Text& slice(Heap& heap, const Text& text, std::string_view part) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): texts lie in the heap.
  if (part.size() == text.chars.size()) return text;
  TextBuilder built;
  built.append_part(text, part);
  return built.take(heap);
}

const Text& replace(Heap& heap, const Text& text, std::string_view from, const Text& to) {
  TextBuilder built;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = find_text(text.chars, from, done)) != std::string_view::npos;) {
    built.append(text, done, at);
    built.append(to);
    done = at + from.size();
  }
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): texts lie in the heap.
  if (done == 0) return text;
  built.append(text, done, text.chars.size());
  return built.take(heap);
}

}  // namespace seamlint::helm
