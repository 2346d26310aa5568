#include <algorithm>
#include <set>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/templates.h"
#include "adapters/links/helm/release_builder.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

// The releases that Argo CD, Flux, helmfile, Skaffold and Kustomize state.
namespace seamlint::helm {
namespace {

bool is_helmfile(std::string_view path) {
  return file_name(path).starts_with("helmfile") || file_name(parent_path(path)) == "helmfile.d";
}

bool may_state_releases(const File& file) {
  if (!is_one_of(extension(file.path()), {".yaml", ".yml"}) || !file.is_linted() || is_template(file))
    return false;
  const std::string_view text = file.text_if_readable().value_or("");
  return is_helmfile(file.path()) || contains(text, "kind: Application") ||
         contains(text, "kind: HelmRelease") || contains(text, "chartPath") || contains(text, "helmCharts");
}

class ManifestReader {
 public:
  ManifestReader(const Repo& repo, Statements& found) : repo_(repo), found_(found) {}

  /// A second document of a kind and name that has no chart is a patch, which may add values.
  void note_patch(const Node& root) {
    const Node& spec = root["spec"];
    if (!spec["source"]["path"] && !spec["sources"] && !spec["chart"]["spec"]["chart"])
      patched_.insert(root["metadata"]["name"].text);
  }

  void read(const File& file, const Node& root) {
    const std::string& version = root["apiVersion"].text;
    const std::string& kind = root["kind"].text;
    directory_ = parent_path(file.path());
    is_patched_ = patched_.contains(root["metadata"]["name"].text) || contains('/' + file.path(), "/base/");
    if (version.starts_with("argoproj.io/") && kind == "Application") read_application(root, false);
    if (version.starts_with("argoproj.io/") && kind == "ApplicationSet")
      read_application(root["spec"]["template"], true);
    if (version.starts_with("helm.toolkit.fluxcd.io/")) read_flux(root);
    if (version.starts_with("skaffold/"))
      read_skaffold(root, std::ranges::any_of(root["profiles"].items(), [](const Node& profile) {
                      return !profile["patches"].items().empty();
                    }));
    for (const Node& entry : root["helmCharts"].items()) read_kustomize(root, entry);
    if (!is_helmfile(file.path())) return;
    for (const Node& entry : root["releases"].items()) read_helmfile(root, entry);
  }

 private:
  const Chart* chart_at(const Node& path, std::string_view directory) const {
    const std::optional<std::string> folder =
        path.is_scalar() ? resolve_path(directory, path.text) : std::nullopt;
    return folder ? repo_.get<Charts>().at(*folder) : nullptr;
  }

  /// The same for a tool that takes a path from the tree itself, so that it must be there.
  const Chart* needed_chart(const Node& path, bool is_certain) {
    const Chart* chart = chart_at(path, directory_);
    if (chart == nullptr && text_in(path).is_known() && !path.text.empty() && !contains(path.text, ":"))
      found_.paths.push_back({WrittenPath::from(path.span, path.text, directory_), "chart", is_certain});
    return chart;
  }

  void read_application(const Node& application, bool is_template) {
    static const Regex tag_or_commit(R"(.*v?\d+\.\d+.*|[0-9a-f]{7,40})");
    const Node& spec = application["spec"];
    const std::span<const Node> sources = spec[spec["sources"] ? "sources" : "source"].one_or_many();
    for (const Node& source : sources) {
      const Chart* chart = chart_at(source["path"], {});
      if (chart == nullptr || source["plugin"] || tag_or_commit.matches_whole(source["targetRevision"].text))
        continue;
      const Node& helm = source["helm"];
      ReleaseBuilder builder(Release::Kind::argo_cd, *chart, source["path"].span, found_);
      builder.set_names(
          text_in(helm["releaseName"] ? helm["releaseName"] : application["metadata"]["name"]).value,
          text_in(spec["destination"]["namespace"]).value);
      builder.release.has_unread_layer = is_template || is_patched_ || helm["fileParameters"];
      builder.release.skips_schema = helm["skipSchemaValidation"].is_true();
      for (const Node& file : helm["valueFiles"].items()) add_argo_file(file, source, sources, builder);
      if (!is_template) add_argo_values(helm, builder);
      std::move(builder).finish();
    }
  }

  static void add_argo_file(const Node& file, const Node& source, std::span<const Node> sources,
                            ReleaseBuilder& builder) {
    const bool is_optional = source["helm"]["ignoreMissingValueFiles"].is_true();
    if (!file.text.starts_with('$') && !file.text.starts_with('/'))
      return builder.add_file(text_in(file), builder.release.chart->directory, is_optional);
    const std::string_view ref = before(file.text, "/");
    const bool is_in_this_tree = ref.empty() || std::ranges::any_of(sources, [&](const Node& other) {
                                   return other["ref"].text == ref.substr(1) &&
                                          other["repoURL"].text == source["repoURL"].text &&
                                          other["targetRevision"].text == source["targetRevision"].text;
                                 });
    Node rest = file;
    rest.text = after(file.text, "/");
    if (is_in_this_tree) builder.add_file(text_in(rest), {}, is_optional);
    if (!is_in_this_tree) builder.release.has_unread_layer = true;
  }

  static void add_argo_values(const Node& helm, ReleaseBuilder& builder) {
    if (helm["valuesObject"]) {
      builder.add_embedded(helm["valuesObject"]);
    } else if (helm["values"].is_scalar()) {
      const Document embedded = parse_embedded_yaml(helm["values"]);
      builder.add_embedded(embedded.problem ? helm["values"] : embedded.root());
    }
    for (const Node& parameter : helm["parameters"].items())
      builder.add_assignment(text_in(parameter["name"]), text_in(parameter["value"]),
                             parameter["forceString"].is_true() ? Typing::string : Typing::by_spelling);
  }

  void read_flux(const Node& root) {
    const Node& spec = root["spec"];
    const Node& source = spec["chart"]["spec"];
    const Chart* chart = chart_at(source["chart"], {});
    if (chart == nullptr || source["sourceRef"]["kind"].text != "GitRepository") return;
    ReleaseBuilder builder(Release::Kind::flux, *chart, source["chart"].span, found_);
    const Node& target = spec["targetNamespace"];
    builder.set_names(spec["releaseName"] ? text_in(spec["releaseName"]).value
                      : target            ? ""
                                          : text_in(root["metadata"]["name"]).value,
                      text_in(target ? target : root["metadata"]["namespace"]).value);
    builder.release.has_unread_layer = is_patched_ || spec["valuesFrom"];
    builder.release.is_patched = static_cast<bool>(spec["postRenderers"]);
    builder.release.skips_schema = spec["install"]["disableSchemaValidation"].is_true();
    for (const Node& file : source["valuesFiles"].items())
      builder.add_file(text_in(file), {}, source["ignoreMissingValuesFiles"].is_true());
    builder.add_embedded(spec["values"]);
    std::move(builder).finish();
  }

  void read_helmfile(const Node& root, const Node& entry) {
    const Chart* chart = entry["chart"].text.starts_with('.')
                             ? needed_chart(entry["chart"], !root["hooks"] && !entry["hooks"])
                             : chart_at(entry["chart"], directory_);
    if (chart == nullptr || entry["installed"].is_false()) return;
    ReleaseBuilder builder(Release::Kind::helmfile, *chart, entry["chart"].span, found_);
    builder.set_names(text_in(entry["name"]).value, text_in(entry["namespace"]).value);
    builder.release.has_unread_layer = entry["secrets"] || entry["inherit"] || entry["valuesTemplate"] ||
                                       entry["setTemplate"] || entry["dependencies"];
    builder.release.is_patched = entry["jsonPatches"] || entry["strategicMergePatches"] ||
                                 entry["transformers"] || entry["postRenderer"];
    for (const Node& values : entry["values"].items())
      values.is_map() ? builder.add_embedded(values)
                      : builder.add_file(text_in(values), directory_,
                                         entry["missingFileHandler"] || root["missingFileHandler"]);
    for (const auto& [key, typing] :
         {std::pair("set", Typing::by_spelling), std::pair("setString", Typing::string)}) {
      for (const Node& flag : entry[key].items())
        builder.add_assignment(text_in(flag["name"]), text_in(flag["value"]),
                               flag["value"] ? typing : Typing::unknown);
    }
    std::move(builder).finish();
  }

  static void add_skaffold_flags(const Node& map, const std::string& prefix, Typing typing,
                                 ReleaseBuilder& builder) {
    for (const Node& entry : map.entries()) {
      const std::string path = prefix + entry.key;
      if (entry.is_map()) add_skaffold_flags(entry, path + '.', typing, builder);
      if (!entry.is_map())
        builder.add_assignment(shell::Text::of(path, entry.key_span), text_in(entry),
                               entry.is_list() ? Typing::unknown : typing);
    }
  }

  void read_skaffold(const Node& config, bool has_patches) {
    for (const Node& profile : config["profiles"].items()) read_skaffold(profile, has_patches);
    for (const char* section : {"manifests", "deploy"}) {
      for (const Node& entry : config[section]["helm"]["releases"].items()) {
        const Chart* chart = needed_chart(entry["chartPath"], false);
        if (chart == nullptr) continue;
        ReleaseBuilder builder(Release::Kind::skaffold, *chart, entry["chartPath"].span, found_);
        builder.set_names(text_in(entry["name"]).value, text_in(entry["namespace"]).value);
        builder.release.has_unread_layer =
            has_patches || entry["artifactOverrides"] || config[section]["helm"]["flags"];
        for (const Node& file : entry["valuesFiles"].items()) builder.add_file(text_in(file), directory_);
        builder.add_embedded(entry["overrides"]);
        add_skaffold_flags(entry["setValues"], "", Typing::by_spelling, builder);
        for (const char* computed : {"setValueTemplates", "setFiles"})
          add_skaffold_flags(entry[computed], "", Typing::unknown, builder);
        std::move(builder).finish();
      }
    }
  }

  void read_kustomize(const Node& root, const Node& entry) {
    const Node& home = root["helmGlobals"]["chartHome"];
    const std::optional<std::string> folder = resolve_path(directory_, home ? home.text : "charts");
    const Chart* chart =
        folder && !(entry["repo"] && entry["version"]) ? chart_at(entry["name"], *folder) : nullptr;
    if (chart == nullptr) return;
    ReleaseBuilder builder(Release::Kind::kustomize, *chart, entry["name"].span, found_);
    builder.set_names(text_in(entry["releaseName"]).value, text_in(entry["namespace"]).value);
    builder.release.has_unread_layer = entry["valuesMerge"] && entry["valuesMerge"].text != "override";
    if (entry["valuesFile"]) builder.add_file(text_in(entry["valuesFile"]), directory_);
    builder.add_embedded(entry["valuesInline"]);
    for (const Node& file : entry["additionalValuesFiles"].items())
      builder.add_file(text_in(file), directory_);
    std::move(builder).finish();
  }

  const Repo& repo_;
  Statements& found_;
  std::set<std::string_view> patched_;
  /// Of the document at hand.
  std::string_view directory_;
  bool is_patched_ = false;
};

}  // namespace

void find_manifests(const Repo& repo, Statements& found) {
  std::vector<const File*> files(repo.files().begin(), repo.files().end());
  parallel_for(files.size(), [&](std::size_t index) {
    if (!may_state_releases(*files[index])) files[index] = nullptr;
  });
  std::erase(files, nullptr);
  ManifestReader reader(repo, found);
  for (const File* file : files) {
    if (helm_yaml_of(*file).fault && is_helmfile(file->path())) repo.left_out("helmfile", file->path());
    for (const Node& root : helm_yaml_of(*file).roots) {
      if (is_one_of(root["kind"].text, {"Application", "HelmRelease"})) reader.note_patch(root);
    }
  }
  for (const File* file : files) {
    for (const Node& root : helm_yaml_of(*file).roots) reader.read(*file, root);
  }
}

}  // namespace seamlint::helm
