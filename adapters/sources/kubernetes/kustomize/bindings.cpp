#include "adapters/sources/kubernetes/kustomize/bindings.h"

#include "adapters/sources/kubernetes/kustomize/render.h"
#include "adapters/sources/kubernetes/values.h"

namespace seamlint::kubernetes {
namespace {

const Renderings& renderings_for(const Kustomization& kustomization) {
  return kustomization.file->repo().get<Renderings>();
}

void bind_overrides(engine::Bindings& bindings) {
  bindings.type<Override>("KustomizeOverride")
      .located(&Override::span)
      .property("field", &Override::field)
      .property("has_target", [](const Override& entry) { return entry.target().is_map(); })
      .property("kind", &Override::kind)
      .property("name", [](const Override& entry) { return text_of(entry.name()); })
      .edge("name_field", [](const Override& entry) { return entry.name() ? &entry.name() : nullptr; })
      .edge("node", &Override::entry)
      .edge("kustomization", &Override::owner)
      .edge("application", [](const Override& entry) -> const auto& {
        return renderings_for(*entry.owner).applications_of(entry);
      });
  bindings.type<Application>("KustomizeApplication")
      .property("fields_in_use",
                [](const Application& application) -> const auto& {
                  return renderings_for(*application.host).of(*application.host).fields();
                })
      .edge("kustomization", &Application::host)
      .edge("match", &Application::matches);
  bindings.type<Match>("KustomizeMatch")
      .located(&Match::span)
      .property("kind", &Match::kind)
      .property("name", &Match::name);
}

}  // namespace

void bind_kustomize(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge(
      "kustomization", [](const Repo& repo) -> const auto& { return repo.get<Kustomizations>().all(); });
  bindings.type<Kustomization>("Kustomization")
      .located([](const Kustomization& kustomization) { return kustomization.file->whole(); })
      .property("directory", &Kustomization::directory)
      .property("is_component", &Kustomization::is_component)
      .property("is_overlay", &Kustomization::is_overlay)
      .edge("node", &Kustomization::node)
      .edge("path", &Kustomization::paths)
      .edge("override", &Kustomization::overrides)
      .edge("included_by", &Kustomization::includers);
  bindings.type<PathEntry>("KustomizePath")
      .located([](const PathEntry& entry) { return entry.written.span; })
      .property("field", &PathEntry::field)
      .property("text", [](const PathEntry& entry) -> const auto& { return entry.written.text; })
      .property("path",
                [](const PathEntry& entry) {
                  return entry.written.path ? Fact<std::string_view>(*entry.written.path) : unknown;
                })
      .property("is_remote", &PathEntry::is_remote)
      .property("exists", [](const PathEntry& entry) { return entry.written.exists(); })
      .edge("target", &PathEntry::target)
      .edge("kustomization", &PathEntry::kustomization);
  bind_overrides(bindings);
}

}  // namespace seamlint::kubernetes
