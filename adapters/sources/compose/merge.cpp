#include "adapters/sources/compose/merge.h"

#include <charconv>
#include <unordered_set>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

/// Splits a `command` as Compose does: by quotes and white space, with no shell. It ends at an operator.
std::vector<Text> split_command(const Text& text) {
  std::vector<Text> words;
  std::optional<std::string> word;
  const auto end_word = [&] {
    if (word) words.push_back(Text::of(*std::exchange(word, std::nullopt), text.written));
  };
  char quote = 0;
  for (std::size_t at = 0; at < text.value.size(); ++at) {
    const char c = text.value[at];
    if (quote == 0 && contains(";&|<>", {&c, 1})) {
      // The descriptor of `2>log` is no argument.
      if (c == '>' && word && is_digit((*word)[0])) word.reset();
      break;
    }
    if (quote == 0 && is_space(c)) {
      end_word();
      continue;
    }
    if (!word) word.emplace();
    if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else {
      *word += c == '\\' && quote != '\'' && at + 1 < text.value.size() ? text.value[++at] : c;
    }
  }
  end_word();
  return words;
}

/// Compose reads a number or a boolean and prints it again, so `3.10` becomes `3.1` and `010` becomes `8`.
std::string printed_value(const Node& scalar) {
  const std::string& text = scalar.text;
  const char* end = text.data() + text.size();
  if (std::int64_t octal = 0; scalar.kind == Node::Kind::integer && text.starts_with('0')) {
    if (std::from_chars(text.data(), end, octal, 8).ptr == end) return std::to_string(octal);
  }
  if (const std::optional<std::int64_t> integer = scalar.integer()) return std::to_string(*integer);
  if (double real = 0; scalar.kind == Node::Kind::real) {
    if (std::from_chars(text.data(), end, real).ptr == end) return fmt::format("{}", real);
  }
  return scalar.kind == Node::Kind::boolean ? to_lower(text) : text;
}

/// The source and the rest of `source:target:options`. The colon of a drive, as in `C:\data`, does not count.
std::pair<std::string_view, std::string_view> split_volume(std::string_view text) {
  const bool has_drive = text.size() > 2 && is_alpha(text[0]) && text[1] == ':' && text[2] == '\\';
  const std::size_t colon = text.find(':', has_drive ? 2 : 0);
  if (colon == std::string_view::npos) return {"", text};
  return {text.substr(0, colon), text.substr(colon + 1)};
}

class Merger {
 public:
  explicit Merger(const Definition& definition) : definition_(definition) {}

  void merge_service(Service& service, const Node& node) const {
    merge_text(service.image, node["image"]);
    merge_text(service.working_directory, node["working_dir"]);
    merge_text(service.user, node["user"]);
    merge_text(service.network_mode, node["network_mode"]);
    merge_text(service.container_name, node["container_name"]);
    merge_names(service, node);
    merge_health_check(service.health_check, node["healthcheck"]);
    merge_command(service.entrypoint, node["entrypoint"]);
    merge_command(service.command, node["command"]);
    merge_settings(service.environment, node["environment"]);
    merge_build(service.build, node["build"]);
    merge_ports(service.ports, node["ports"]);
    if (prepare(service.environment_files, node["env_file"])) {
      for (const Node& item : node["env_file"].one_or_many()) {
        service.environment_files.push_back(
            {path_of(item.is_map() ? item["path"] : item), item["format"].text == "raw"});
      }
    }
    for (const std::string_view key : {"volumes", "tmpfs", "configs", "secrets", "volumes_from"}) {
      merge_mounts(service.mounts, key, node[key]);
    }
  }

 private:
  bool drops_earlier(const Node& node) const {
    return !definition_.is_base && is_one_of(node.tag, {"!reset", "!override"});
  }

  /// Empties `field` under `!reset` and `!override`, and says whether there is anything to merge into it.
  template <class T>
  bool prepare(T& field, const Node& node) const {
    if (drops_earlier(node)) field = {};
    return node && node.kind != Node::Kind::null && node.tag != "!reset";
  }

  Text text_of(const Node& node) const { return definition_.interpolation->expand(node); }
  Path path_of(const Node& node) const { return {text_of(node), definition_.directory}; }

  void merge_text(std::optional<Text>& field, const Node& node) const {
    if (prepare(field, node)) field = text_of(node);
    if (field && field->value.empty()) field.reset();
  }

  void merge_command(std::optional<std::vector<Text>>& field, const Node& node) const {
    // Unlike any other field, a command is taken back by `null`.
    if (node.kind == Node::Kind::null && node.tag.empty()) field.reset();
    if (!prepare(field, node)) return;
    field = node.is_list() ? std::vector<Text>() : split_command(text_of(node));
    for (const Node& item : node.items()) field->push_back(text_of(item));
  }

  void merge_names(Service& service, const Node& node) const {
    if (node["hostname"].is_scalar()) service.aliases.push_back(text_of(node["hostname"]).value);
    if (prepare(service.networks, node["networks"])) {
      for (const Node& network : node["networks"].children) {
        service.networks.push_back(node["networks"].is_map() ? network.key : text_of(network).value);
        for (const Node& alias : network["aliases"].items()) service.aliases.push_back(text_of(alias).value);
      }
    }
    for (const Node& host : node["extra_hosts"].children) {
      const std::string entry = host.key.empty() ? text_of(host).value : host.key;
      service.extra_hosts.push_back(entry.substr(0, entry.find_first_of(":=")));
    }
    for (const char* key : {"links", "external_links"}) {
      for (const Node& link : node[key].items())
        service.extra_hosts.emplace_back(after_last(text_of(link).value, ":"));
    }
  }

  void merge_health_check(std::optional<std::vector<Text>>& words, const Node& node) const {
    if (!prepare(words, node) || (!node["test"] && !node["disable"].is_true())) return;
    words.emplace();
    const std::span<const Node> test =
        node["disable"].is_true() ? std::span<const Node>() : node["test"].one_or_many();
    if (test.empty() || test[0].text == "NONE") return;
    if (test[0].text != "CMD") *words = {Text::of("sh", test.back().span), Text::of("-c", test.back().span)};
    for (const Node& word : test.subspan(node["test"].is_list() ? 1 : 0)) words->push_back(text_of(word));
  }

  void merge_settings(std::vector<Setting>& settings, const Node& node) const {
    if (!prepare(settings, node)) return;
    std::unordered_set<std::string> removed;
    for (const Node& child : node.children) {
      if (child.tag == "!reset" && !drops_earlier(child)) continue;
      settings.push_back(node.is_list() ? Setting::of_pair(text_of(child)) : mapped_setting(child));
      if (child.tag == "!reset") removed.insert(settings.back().name);
    }
    keep_last(settings, &Setting::name);
    std::erase_if(settings, [&](const Setting& setting) { return removed.contains(setting.name); });
  }

  Setting mapped_setting(const Node& entry) const {
    return {entry.key_span, entry.key,
            entry.is_scalar() ? definition_.interpolation->expand(printed_value(entry))
                              : std::string(unknown_text)};
  }

  void merge_build(std::optional<BuildSection>& build, const Node& node) const {
    if (!prepare(build, node)) return;
    const Node& context = node.is_map() ? node["context"] : node;
    if (!build || (context.tag == "!reset" && drops_earlier(context))) {
      if (!build) build.emplace();
      build->context = {Text::of(".", node.key_span), definition_.project_directory};
      build->has_context = false;
    }
    build->span = node.key_span;
    if (context.is_scalar() && context.tag != "!reset") {
      build->context = path_of(context);
      build->has_context = true;
    }
    merge_text(build->dockerfile, node["dockerfile"]);
    if (node["dockerfile_inline"]) build->has_inline_dockerfile = true;
    merge_text(build->target, node["target"]);
    merge_settings(build->arguments, node["args"]);
    merge_settings(build->named_contexts, node["additional_contexts"]);
    if (prepare(build->tags, node["tags"])) {
      for (const Node& tag : node["tags"].items()) build->tags.push_back(text_of(tag));
    }
  }

  void merge_ports(std::vector<Port>& ports, const Node& node) const {
    if (!prepare(ports, node)) return;
    for (const Node& item : node.items()) ports.push_back(port_of(item));
    keep_last(ports, [](const Port& port) {
      return fmt::format("{} {} {}-{}/{}", port.address, port.published, port.first.value_or(-1),
                         port.last.value_or(-1), port.protocol);
    });
  }

  /// `[[address:]published:]target[/protocol]`, or the long form.
  Port port_of(const Node& item) const {
    const Text text = text_of(item.is_map() ? item["target"] : item);
    const std::string_view mapping = before(text.value, "/");
    const std::string_view target = after_last(mapping, ":");
    const std::string_view host = without_suffix(without_suffix(mapping, target), ":");
    const std::string_view published = after_last(host, ":");
    Port port{.span = text.written,
              .address = std::string(without_suffix(without_suffix(host, published), ":")),
              .published = std::string(published),
              .protocol = to_lower(after(text.value, "/"))};
    if (item.is_map()) {
      port.address = text_of(item["host_ip"]).value;
      port.published = text_of(item["published"]).value;
      port.protocol = text_of(item["protocol"]).value;
    }
    if (port.protocol.empty()) port.protocol = "tcp";
    const auto first = parse_integer(before(target, "-"));
    const auto last = parse_integer(after_last(target, "-"));
    if (first && last) {
      port.first = first;
      port.last = last;
    }
    return port;
  }

  void merge_mounts(std::vector<Mount>& mounts, std::string_view key, const Node& node) const {
    if (drops_earlier(node)) {
      std::erase_if(mounts, [&](const Mount& mount) { return mount.key == key; });
    }
    if (node.tag == "!reset" || !node) return;
    for (const Node& item : node.one_or_many()) mounts.push_back(mount_of(key, item));
    keep_last(mounts, &Mount::target);
  }

  Mount mount_of(std::string_view key, const Node& item) const {
    Mount mount{
        .span = item.span, .key = key, .source = text_of(item.is_map() ? item["source"] : item).value};
    mount.target = item["target"] ? text_of(item["target"]).value : mount.source;
    if (key == "volumes_from") {
      mount.target = unknown_text;
    } else if (key == "configs" || key == "secrets") {
      if (!mount.target.starts_with('/') && !mount.target.starts_with(unknown_text)) {
        mount.target.insert(0, key == "secrets" ? "/run/secrets/" : "/");
      }
    } else if (!item.is_map()) {
      // A `tmpfs` is like a volume with no source.
      const std::string text = (key == "tmpfs" ? ":" : "") + mount.source;
      const auto [source, rest] = split_volume(text);
      mount.source = source;
      mount.target = before(rest, ":");
    }
    const bool is_bind = mount.source.starts_with('.') || item["type"].text == "bind";
    if (key == "volumes" && is_bind)
      mount.bound = Path{Text::of(mount.source, item.span), definition_.directory};
    if (mount.target.size() > 1 && mount.target.ends_with('/')) mount.target.pop_back();
    return mount;
  }

  const Definition& definition_;
};

}  // namespace

void merge(Service& service, const Definition& definition) {
  service.interpolation = definition.interpolation;
  Merger(definition).merge_service(service, *definition.node);
}

}  // namespace seamlint::compose
