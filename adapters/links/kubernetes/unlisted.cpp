#include "adapters/links/kubernetes/unlisted.h"

#include <algorithm>

#include "adapters/core/formats/words.h"
#include "adapters/links/deploy/ports.h"
#include "adapters/sources/compose/commands.h"
#include "adapters/sources/kubernetes/kustomize/render.h"
#include "adapters/sources/kubernetes/manifests.h"
#include "base/path.h"

namespace seamlint::kubernetes {
namespace {

struct UnlistedFile {
  const Kustomization* kustomization = nullptr;
  const File* file = nullptr;
  std::vector<Match> objects;
};

std::vector<UnlistedFile> unlisted_beside(const Kustomization& kustomization) {
  const Repo& repo = kustomization.file->repo();
  std::vector<UnlistedFile> files;
  for (const File* file : repo.files_under(kustomization.directory())) {
    if (parent_path(file->path()) != kustomization.directory() || repo.get<Kustomizations>().reaches(*file) ||
        !may_hold_objects(*file) || repo.get<Kustomizations>().may_reach(kustomization.directory())) {
      continue;
    }
    const std::vector<Node>* documents = documents_in(*file);
    if (documents == nullptr) continue;
    UnlistedFile& unlisted = files.emplace_back(UnlistedFile{&kustomization, file});
    for (const Node* object : without_lists(*documents)) {
      const Node& name = (*object)["metadata"]["name"];
      if (is_object(*object) && name)
        unlisted.objects.push_back({name.span, (*object)["kind"].text, name.text});
    }
  }
  return files;
}

std::vector<Match> gathered_by(const Kustomization& kustomization, const engine::Arguments& arguments) {
  if (kustomization.is_component()) return {};
  const Rendering& rendering = kustomization.file->repo().get<Renderings>().of(kustomization);
  std::vector<Match> matches;
  for (const std::size_t position : rendering.named(arguments["name"].as_string())) {
    const Resource& resource = rendering[position];
    matches.push_back({resource.span(), resource.kind(), resource.name()});
  }
  return matches;
}

/// In its kustomization, even in a comment, or in a file of commands.
std::optional<deploy::Occurrence> mention_of(const UnlistedFile& unlisted) {
  const std::string_view name = file_name(unlisted.file->path());
  std::vector<const File*> files = compose::command_files(unlisted.file->repo());
  files.insert(files.begin(), unlisted.kustomization->file);
  for (const File* file : files) {
    const std::size_t at = find_word(file->text(), name);
    if (at != std::string_view::npos) return deploy::Occurrence{file->span(at, at + name.size())};
  }
  return std::nullopt;
}

}  // namespace

void bind_unlisted_files(engine::Bindings& bindings) {
  bindings.extend<Kustomization>().edge("unlisted_file", unlisted_beside).edge("resource", gathered_by);
  bindings.type<UnlistedFile>("KustomizeUnlistedFile")
      .located([](const UnlistedFile& unlisted) { return unlisted.file->whole(); })
      .edge("object", &UnlistedFile::objects)
      .edge("mention", mention_of);
}

}  // namespace seamlint::kubernetes
