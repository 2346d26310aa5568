#include "adapters/links/helm/bindings.h"

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/helm/usage.h"
#include "base/json_writer.h"

namespace seamlint::helm {
namespace {

struct LockEntry {
  const Node* entry;
  /// What it is reached from. Null from the chart.
  const Dependency* dependency;
};

/// A field of a dependency, or of its entry in the lock.
struct Field {
  const Node* node;
};

Fact<Field> field_of_entry(const Node& entry, const engine::Arguments& arguments) {
  const Node& node = entry[arguments["name"].as_string()];
  return node.is_scalar() ? Fact<Field>(Field{&node}) : std::nullopt;
}

std::vector<LockEntry> lock_entries_of(const Chart& chart, const Dependency* dependency) {
  std::vector<LockEntry> entries;
  for (const Node& entry : chart.locked_dependencies().items()) {
    if (chart.is_own && (dependency == nullptr || entry["name"].text == (*dependency->entry)["name"].text))
      entries.push_back({&entry, dependency});
  }
  return entries;
}

std::vector<Failure> syntax_failures_of(const Chart& chart) {
  std::vector<Failure> failures;
  for (const TemplateFile& file : chart.templates) {
    const Template* parsed = chart.is_library() && file.is_run() ? nullptr : file.parsed();
    if (parsed != nullptr && parsed->fault && chart.is_own)
      failures.push_back({Failure::Kind::syntax, parsed->fault->span, parsed->fault->message});
  }
  return failures;
}

std::vector<std::string_view> definitions_of(const Chart& chart) {
  std::vector<std::string_view> names;
  for (const TemplateFile& file : chart.templates) {
    if (file.parsed() == nullptr) continue;
    for (const Definition& definition : file.parsed()->definitions) names.push_back(definition.name);
  }
  return names;
}

const Reads* reads_of(const Chart& chart) { return chart.repo->get<Usage>().reads_of(chart); }

std::vector<const UsedLayer*> layers_of(const Release& release) {
  std::vector<const UsedLayer*> found;
  found.reserve(release.layers.size());
  for (const Layer& layer : release.layers)
    found.push_back(release.chart->repo->get<Usage>().layer_at(*layer.root));
  return found;
}

void add_keys(const UsedLayer& used, const engine::Arguments& arguments, engine::Neighbors& out) {
  const engine::Value path = arguments["path"];
  for (const SetKey& key : used.keys) {
    const bool fits =
        path.is_null() || (path.as_string().ends_with(key.node->key) && key.path() == path.as_string());
    if (fits && !out.add(&key)) return;
  }
}

std::vector<const SetKey*> near_misses_of(const MissingValue& missing) {
  std::vector<const SetKey*> keys;
  for (const Node* node : missing.near_misses) {
    if (const SetKey* key = repo_of(missing.span).get<Usage>().key_at(*node)) keys.push_back(key);
  }
  return keys;
}

std::string flow_yaml_of(const Node& node) {
  if (!node.is_map() && !node.is_list())
    return node.kind == Node::Kind::string ? json_quote(node.text) : node.text.empty() ? "null" : node.text;
  std::vector<std::string> parts;
  parts.reserve(node.children.size());
  for (const Node& child : node.children)
    parts.push_back((node.is_map() ? json_quote(child.key) + ": " : "") + flow_yaml_of(child));
  return (node.is_map() ? "{" : "[") + join(parts, ", ") + (node.is_map() ? "}" : "]");
}

std::vector<std::string> documents_of(const Release& release) {
  std::vector<std::string> texts;
  for (const RenderedObject& object : rendered_of(release).objects)
    texts.push_back(flow_yaml_of(object.node));
  return texts;
}

void bind_charts(engine::Bindings& bindings) {
  bindings.type<Chart>("HelmChart")
      .located(&Chart::span)
      .property("name", &Chart::name)
      .property("version",
                [](const Chart& chart) { return std::string_view((*chart.metadata)["version"].text); })
      .property("directory", &Chart::directory)
      .property("is_library", &Chart::is_library)
      .property("has_lock", [](const Chart& chart) { return chart.locked_dependencies().is_list(); })
      .property("definitions", definitions_of)
      .property("absent_dependencies",
                [](const Chart& chart) {
                  return reads_of(chart) != nullptr ? reads_of(chart)->absent_names
                                                    : std::vector<std::string>();
                })
      .edge("dependency",
            [](const Chart& chart) {
              return std::span(chart.dependencies).first(chart.is_own ? chart.dependencies.size() : 0);
            })
      .edge("lock_entry", [](const Chart& chart) { return lock_entries_of(chart, nullptr); })
      .edge("release", [](const Chart& chart) { return chart.repo->get<Releases>().of(chart); })
      .edge("syntax_failure", syntax_failures_of)
      .edge("call", [](const Chart& chart) {
        return reads_of(chart) != nullptr ? std::span(reads_of(chart)->calls)
                                          : std::span<const TemplateCall>();
      });
  bindings.type<Dependency>("HelmDependency")
      .located([](const Dependency& dependency) {
        return *dependency.entry ? (*dependency.entry)["name"].span : dependency.chart->span;
      })
      .property("name",
                [](const Dependency& dependency) {
                  return *dependency.entry ? std::string_view((*dependency.entry)["name"].text)
                                           : dependency.key;
                })
      .property("key", &Dependency::key)
      .property("is_listed",
                [](const Dependency& dependency) { return static_cast<bool>(*dependency.entry); })
      .edge("field",
            [](const Dependency& dependency, const engine::Arguments& arguments) {
              return field_of_entry(*dependency.entry, arguments);
            })
      .property("is_in_range",
                [](const Dependency& dependency) {
                  return dependency.chart != nullptr
                             ? dependency.admits((*dependency.chart->metadata)["version"].text)
                             : Truth::unknown;
                })
      .edge("lock_entry",
            [](const Dependency& dependency) { return lock_entries_of(*dependency.owner, &dependency); })
      .edge("folder", &Dependency::folder)
      .edge("chart", [](const Dependency& dependency) { return dependency.chart; });
  bindings.type<LockEntry>("HelmLockEntry")
      .located([](const LockEntry& locked) {
        return (*locked.entry)["name"] ? (*locked.entry)["name"].span : locked.entry->span;
      })
      .property("name",
                [](const LockEntry& locked) { return std::string_view((*locked.entry)["name"].text); })
      .property("version",
                [](const LockEntry& locked) { return std::string_view((*locked.entry)["version"].text); })
      .property("is_in_range",
                [](const LockEntry& locked) {
                  return locked.dependency != nullptr
                             ? locked.dependency->admits((*locked.entry)["version"].text)
                             : Truth::unknown;
                })
      .property("repository",
                [](const LockEntry& locked) { return std::string_view((*locked.entry)["repository"].text); });
  bindings.type<Field>("HelmField")
      .located([](const Field& field) { return field.node->span; })
      .property("text", [](const Field& field) { return std::string_view(field.node->text); });
  bindings.type<TemplateCall>("HelmCall")
      .located(&TemplateCall::span)
      .property("name", &TemplateCall::name)
      .property("is_defined", [](const TemplateCall& call) { return call.is_defined == Truth::yes; })
      .property("may_be_defined", [](const TemplateCall& call) { return call.is_defined != Truth::no; });
}

void bind_releases(engine::Bindings& bindings) {
  bindings.type<Release>("HelmRelease")
      .located(&Release::span)
      .property("kind", &Release::kind)
      .property("name", [](const Release& release) { return if_stated(release.name); })
      .property("namespace", [](const Release& release) { return if_stated(release.namespace_name); })
      .property("values_files", &Release::values_files)
      .property("description", description_of)
      .property("is_complete", &Release::is_complete)
      .property("may_fail", &Release::may_fail)
      .property("documents", documents_of)
      .property("may_have_more_documents",
                [](const Release& release) { return rendered_of(release).is_open; })
      .edge("chart", &Release::chart)
      .edge("layer", layers_of)
      .edge("failure", [](const Release& release) { return &rendered_of(release).failures; })
      .edge("violation", [](const Release& release) { return &rendered_of(release).violations; })
      .edge("repeated_key", [](const Release& release) { return &rendered_of(release).repeats; })
      .edge("missing_value", [](const Release& release) { return &rendered_of(release).missing_values; })
      .edge("missing_file", [](const Release& release) { return &rendered_of(release).missing_files; });
  bindings.type<StatedPath>("HelmPath")
      .located([](const StatedPath& path) { return path.written.span; })
      .property("role", &StatedPath::role)
      .property("is_certain", &StatedPath::is_certain)
      .property("is_optional", &StatedPath::is_optional)
      .edge("path", [](const StatedPath& path) { return &path.written; });
  bindings.type<Failure>("HelmFailure")
      .located(&Failure::span)
      .property("kind", &Failure::kind)
      .property("message", &Failure::message);
  bindings.type<Violation>("HelmViolation")
      .located(&Violation::span)
      .property("path", &Violation::path)
      .property("message", &Violation::message)
      .property("is_unset", &Violation::is_unset)
      .edge("rule", [](const Violation& violation) { return SourceText::at(violation.rule); });
  bindings.type<Repeat>("HelmRepeatedKey")
      .located(&Repeat::span)
      .property("name", &Repeat::name)
      .property("loses_value", &Repeat::loses_value)
      .property("is_scalar_from_values", &Repeat::is_scalar_from_values)
      .edge("flag", [](const Repeat& repeat) { return SourceText::at(repeat.flag); })
      .edge("earlier", [](const Repeat& repeat) { return SourceText::at(repeat.earlier); });
  bindings.type<MissingValue>("HelmMissingValue")
      .located(&MissingValue::span)
      .property("path", &MissingValue::path)
      .edge("near_miss", near_misses_of);
  bindings.type<Origin>("HelmOrigin")
      .located(&Origin::span)
      .property("path", &Origin::path)
      .property("key", &Origin::key)
      .property("input", &Origin::input);
  bindings.type<SourceText>("HelmText")
      .located(&SourceText::span)
      .property("text", [](const SourceText& text) { return text.span.text(); });
}

void bind_layers(engine::Bindings& bindings) {
  bindings.type<UsedLayer>("HelmLayer")
      .located([](const UsedLayer& used) { return used.layer.root->span; })
      .property("kind", [](const UsedLayer& used) { return name_of(used.layer.kind); })
      .edge("key", add_keys)
      .edge("repeated_key", &UsedLayer::repeats);
  bindings.type<SetKey>("HelmKey")
      .located([](const SetKey& key) { return key.node->key_span; })
      .property("name", [](const SetKey& key) { return std::string_view(key.node->key); })
      .property("path", &SetKey::path)
      .property("is_read", &SetKey::is_read)
      .property("is_only_tested", &SetKey::is_only_tested)
      .property("is_empty",
                [](const SetKey& key) {
                  return key.node->children.empty() &&
                         (key.node->text.empty() || key.node->kind == Node::Kind::null);
                })
      .edge("parent", &SetKey::parent)
      .edge("near_miss", &SetKey::near_misses);
  bindings.type<SetKey::NearMiss>("HelmRead")
      .located(&SetKey::NearMiss::span)
      .property("name", &SetKey::NearMiss::name);
}

}  // namespace

void bind_helm(engine::Bindings& bindings) {
  bindings.extend<Repo>()
      .edge("helm_chart",
            [](const Repo& repo) {
              // This counts the charts for the summary.
              repo.get<Releases>();
              return &repo.get<Charts>().own();
            })
      .edge("helm_release", [](const Repo& repo) { return &repo.get<Releases>().all(); })
      .edge("helm_path", [](const Repo& repo) { return &repo.get<Releases>().paths(); })
      .edge("helm_layer", [](const Repo& repo) { return &repo.get<Usage>().layers(); });
  bind_charts(bindings);
  bind_releases(bindings);
  bind_layers(bindings);
}

}  // namespace seamlint::helm
