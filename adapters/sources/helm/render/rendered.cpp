#include "adapters/sources/helm/render/rendered.h"

#include <algorithm>
#include <set>

#include "adapters/core/repo/documents.h"
#include "adapters/sources/helm/render/context.h"
#include "adapters/sources/helm/render/objects.h"
#include "adapters/sources/helm/values/near_miss.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

Leeway leeway_of(const Release& release) {
  return release.has_unread_layer ? Leeway::any_key
         : release.is_complete()  ? Leeway::none
                                  : Leeway::demanded_values;
}

class Renderer {
 public:
  Renderer(Heap& heap, const Instance& top, Rendered& rendered)
      : heap_(heap),
        release_(*rendered.release),
        rendered_(rendered),
        set_(heap, top),
        contexts_(heap, release_, top),
        evaluator_(heap, set_.definitions, leeway_of(release_)) {}

  void run() {
    rendered_.absent_names = set_.absent_names;
    rendered_.is_open = !set_.is_complete || release_.is_patched;
    // A template may change the values for those that run after it, so they run in Helm's order.
    std::vector<Output> outputs;
    for (const NamedTemplate& named : set_.templates) {
      if (named.file->is_run() && !named.parsed->fault)
        guarded(named, [&] { outputs.push_back(run_template(named)); });
    }
    std::ranges::sort(outputs, {}, [](const Output& output) { return output.named->name; });
    for (const Output& output : outputs) {
      if (output.named->file->name.ends_with("NOTES.txt")) continue;
      guarded(*output.named, [&] {
        read_output(output, *output.text);
        try_optional_keys(output);
      });
    }
  }

 private:
  struct Output {
    const NamedTemplate* named;
    const Text* text;
    RenderedObject blank;
    std::vector<Trace::OptionalKey> optional_keys;
  };

  void read_output(const Output& output, const Text& text) {
    const ChartFile& file = *output.named->file;
    add_objects(heap_, text, output.blank, file.is_own ? file.source->whole() : release_.span, rendered_);
  }

  /// Finds the keys that a feature which is off would write again. Another `if` with the same key is taken
  /// for its alternative.
  void try_optional_keys(const Output& output) {
    constexpr std::size_t max_trials = 8;
    std::size_t trials = 0;
    for (const Trace::OptionalKey& key : output.optional_keys) {
      if (!output.blank.is_own || key.flag == nullptr || trials == max_trials) continue;
      heap_.scan(output.text->chars.size() + output.optional_keys.size());
      if (!contains(output.text->chars, fmt::format(" {}:", key.name)) ||
          has_item(output.optional_keys, Trace::OptionalKey{key.name, nullptr}))
        continue;
      ++trials;
      for (Repeat& repeat : repeats_with(output, *key.flag)) {
        const bool is_known = has_item(rendered_.repeats, repeat.span, &Repeat::span);
        repeat.flag = key.flag->span;
        if (repeat.name == key.name && !is_known) rendered_.repeats.push_back(std::move(repeat));
      }
    }
  }

  /// Of one template, run again with a flag switched on. Nothing else of that run is kept.
  std::vector<Repeat> repeats_with(const Output& output, const Node& flag) {
    const std::size_t object_count = rendered_.objects.size();
    const bool was_open = rendered_.is_open;
    std::vector<Repeat> repeats = std::exchange(rendered_.repeats, {});
    try {
      Trace trace;
      read_output(output, evaluator_.run(output.named->parsed->root, contexts_.for_template(*output.named),
                                         trace, &flag));
    } catch (const Failure&) {
      // The feature may need further values.
      rendered_.repeats.clear();
    }
    rendered_.objects.resize(object_count);
    rendered_.is_open = was_open;
    return std::exchange(rendered_.repeats, std::move(repeats));
  }

  template <class Work>
  void guarded(const NamedTemplate& named, Work work) {
    try {
      work();
    } catch (Failure& failure) {
      rendered_.is_open = rendered_.is_open || !named.file->name.ends_with("NOTES.txt");
      if (!failure.span) {
        if (!release_.is_complete()) return;
        failure.span = release_.span;
        failure.message += fmt::format(", in `{}`", named.name);
      }
      rendered_.failures.push_back(std::move(failure));
    }
  }

  Output run_template(const NamedTemplate& named) {
    Trace trace;
    const Text& text = evaluator_.run(named.parsed->root, contexts_.for_template(named), trace);
    written_bytes_ += text.chars.size();
    Heap::check_text_size(written_bytes_);
    for (const Trace::PrintedMiss& printed : trace.misses) note_missing_value(printed.action, *printed.miss);
    for (const Trace::MissingFile& missing : trace.missing_files) {
      const Chart* chart = contexts_.chart_of(*missing.files);
      if (missing.span && chart != nullptr && chart->is_own && is_new(missing.span, missing.name))
        rendered_.missing_files.push_back(WrittenPath::from(missing.span, missing.name, chart->directory));
    }
    heap_.charge(trace.skipped.size() * sizeof(Span));
    const auto skipped = std::make_shared<std::vector<SourceText>>();
    for (const Span& branch : trace.skipped) skipped->push_back({branch});
    return {&named,
            &text,
            {.rendered = &rendered_, .is_own = named.file->is_own, .skipped = skipped},
            std::move(trace.optional_keys)};
  }

  bool is_new(Span span, std::string_view name) {
    return noted_.emplace(span.source, span.begin, name).second;
  }

  void note_missing_value(Span action, const Miss& miss) {
    if (!action || !is_new(action, miss.key)) return;
    MissingValue& missing =
        rendered_.missing_values.emplace_back(MissingValue{action, path_of(*miss.map, miss.key)});
    heap_.spend(miss.map->entries().size());
    for (const auto& [key, value] : miss.map->entries()) {
      if (value.origin != nullptr && is_near_miss(key, miss.key)) missing.near_misses.push_back(value.origin);
    }
  }

  Heap& heap_;
  const Release& release_;
  Rendered& rendered_;
  TemplateSet set_;
  Contexts contexts_;
  Evaluator evaluator_;
  std::size_t written_bytes_ = 0;
  std::set<std::tuple<const Source*, std::uint32_t, std::string_view>> noted_;
};

void check_schemas(Heap& heap, const Instance& top, Rendered& rendered) {
  for (const Instance* instance : top.all()) {
    const ChartFile* file =
        instance->chart != nullptr ? instance->chart->find("values.schema.json") : nullptr;
    if (file == nullptr) continue;
    const Document packed = file->file == nullptr ? parse_json(*file->source) : Document();
    const Document& schema = file->file == nullptr ? packed : json_of(*file->file);
    if (schema.problem) continue;
    for (Violation& violation : find_violations(heap, schema.root(), *instance->values)) {
      if (file->file == nullptr) violation.rule = {};
      if (!violation.span && rendered.release->is_complete()) violation.span = rendered.release->span;
      if (violation.span) rendered.violations.push_back(std::move(violation));
    }
  }
}

}  // namespace

Rendered::Rendered(const Release& source, std::size_t allowed_steps) : release(&source) {
  Heap heap(allowed_steps);
  try {
    Instance top = Instance::of(heap, *source.chart);
    merge_values(heap, source, top);
    if (!source.skips_schema) check_schemas(heap, top, *this);
    Renderer(heap, top, *this).run();
  } catch (const LimitReached& limit) {
    limit_reached = limit.cause;
    objects.clear();
    repeats.clear();
    is_open = true;
  }
  steps = heap.steps();
}

bool Rendered::may_come_from_dependency(std::string_view name) const {
  return std::ranges::any_of(absent_names, [&](const std::string& absent) { return contains(name, absent); });
}

}  // namespace seamlint::helm
