#include "adapters/links/deploy/image/system.h"

#include <algorithm>
#include <array>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using Row = std::vector<std::string_view>;

constexpr std::string_view accounts = "etc/passwd";
constexpr std::array program_folders{"usr/local/sbin", "usr/local/bin", "usr/sbin", "usr/bin", "sbin", "bin"};
constexpr std::string_view system_folders =
    "bin sbin lib lib64 usr etc opt var run root home go dev proc sys nodejs busybox __cacert_entrypoint.sh";
/// Those of Debian, Ubuntu, Alpine and BusyBox together.
constexpr std::string_view distribution_users =
    "daemon bin sys sync games man lp mail news uucp proxy www-data backup list irc gnats nobody _apt adm "
    "shutdown "
    "halt operator postmaster cron ftp sshd at squid xfs cyrus vpopmail ntp smmsp guest";

bool is_named(const docker::ImageReference& image, std::string_view name) {
  if (name == "distroless/*") return file_name(parent_path(image.name)) == "distroless";
  return image.name == name ||
         image.name.ends_with(fmt::format("{}/{}", contains(name, "/") ? "" : "/library", name));
}

const Row* base_row(const docker::ImageReference& image) {
  static const auto table = embedded_table("adapters/links/deploy/image/base-images.tsv");
  if (contains(image.tag, "windows") || contains(image.tag, "nanoserver")) return nullptr;
  for (const Row& row : table) {
    if (std::ranges::none_of(split_words(row[0]),
                             [&](std::string_view name) { return is_named(image, name); }))
      continue;
    if (row[1] == "*" || contains(image.tag, row[1])) return &row;
    // A computed tag, or a digest alone, may be of this variant.
    const bool has_variant = contains(image.tag, "-") && is_known(after_last(image.tag, "-"));
    if ((!is_known(image.tag) && !has_variant) ||
        (image.tag.empty() && !image.digest.empty() && row[1] != "debug")) {
      static const Row any_variant{"", "*", "sh? bash? curl? wget? git?", "node nonroot"};
      return &any_variant;
    }
  }
  return nullptr;
}

/// Adds the names of one cell of a table, each as a file of `folder`.
void add_names(std::vector<Write>& writes, std::string_view folder, std::string_view names, bool is_sure) {
  for (const std::string_view name : split_words(names)) {
    const bool is_exact = is_sure && !name.ends_with('?');
    if (name == "-") continue;
    writes.push_back(
        {is_exact ? Write::Kind::file : Write::Kind::open, join_path(folder, without_suffix(name, "?"))});
  }
}

void add_package(std::vector<Write>& writes, std::string_view written) {
  static const auto table = embedded_table("adapters/links/deploy/image/package-contents.tsv");
  const std::string name =
      as_pattern(without_prefix(written.substr(0, written.find_first_of("=<>~@")), "cmd:"));
  if (name.starts_with(unknown_text) || contains(written, ".deb") || contains(written, ".apk")) {
    writes.push_back({Write::Kind::open, "usr/bin"});
    return;
  }
  const std::string_view own = before(before(name, ":"), "/");
  if (is_listed_tool(own) || !is_known(own)) add_names(writes, "usr/bin", own, true);
  add_names(writes, accounts, own, false);
  for (const Row& row : table) {
    const auto fits = [&](std::string_view pattern) { return fits_pattern(as_pattern(pattern), own); };
    if (std::ranges::none_of(split_words(row[0]), fits)) continue;
    add_names(writes, "usr/bin", row[1], false);
    add_names(writes, accounts, row[2], false);
  }
}

/// Whether it runs code that may install anything: a downloaded script, a package file, `make install`.
bool is_installer(const docker::Command& command, const shell::Effects& effects) {
  static const Regex installing(R"((^|[ /:_-])(install|setup|provision|bootstrap)|--with-deps)");
  if (is_one_of(command.program, {"dpkg", "gdebi", "aptitude", "eatmydata", "apt-fast", "eval", ""}))
    return true;
  if (is_one_of(command.program, {"apt", "apt-get"}))
    return is_one_of(command.subcommand(), {"build-dep", "satisfy"});
  // The commands of a tracked script are read on their own, so one that comes here is not tracked.
  if (shell::is_posix_shell(command.program) || command.program.ends_with(".sh")) return true;
  if (command.program == "python") return !effects.script && command.command_line().options.empty();
  const bool is_opaque = !effects.is_listed || is_one_of(command.program, {"make", "just", "cmake"});
  return is_opaque && effects.ecosystem.empty() && installing.is_found_in(command.text);
}

Truth has_system_file(const Contents& contents, std::string_view path) {
  Truth found = Truth::no;
  for (const Write& write : contents.writes()) {
    if (write.kind == Write::Kind::file && write.path == path) return Truth::yes;
    const bool is_open = write.kind == Write::Kind::open || write.kind == Write::Kind::file;
    // What is written below an unknown folder, such as `$HOME`, counts only by its name.
    const bool is_anywhere = write.path.starts_with(unknown_text) && file_name(write.path) != file_name(path);
    if (is_open && !is_anywhere && write.covers(path)) found = Truth::unknown;
  }
  return found;
}

}  // namespace

bool is_listed_base(const docker::ImageReference& image) { return base_row(image) != nullptr; }

std::vector<Write> writes_of_base(const docker::ImageReference& image) {
  const Row* row = base_row(image);
  if (row == nullptr) return {{Write::Kind::foreign, ""}, {Write::Kind::open, "usr/bin"}};
  std::vector<Write> writes;
  add_names(writes, "usr/bin", (*row)[2], true);
  add_names(writes, accounts, (*row)[3], true);
  if (image.name == "scratch") return writes;
  add_names(writes, accounts, distribution_users, false);
  for (const std::string_view folder : split_words(system_folders)) {
    writes.push_back({Write::Kind::foreign, std::string(folder)});
  }
  if (image.name.ends_with("nginx"))
    writes.push_back({Write::Kind::foreign, as_pattern("docker-entrypoint.*")});
  // Until 2020 the slim images of Node kept the tools that they were built with.
  const auto major = parse_integer(before(before(image.tag, "-"), "."));
  if (image.short_name() == "node" && major && *major < 14) add_names(writes, "usr/bin", "curl wget", false);
  return writes;
}

std::optional<std::vector<std::string_view>> entry_point_of_base(const docker::ImageReference& image) {
  if (!is_listed_base(image)) return std::nullopt;
  if (!is_named(image, "distroless/*")) return std::vector<std::string_view>();
  const std::string_view name = image.short_name();
  if (name.starts_with("java-base") || contains(image.tag, "debug")) return std::nullopt;
  return split_words(name.starts_with("nodejs")   ? "node"
                     : name.starts_with("java")   ? "java -jar"
                     : name.starts_with("python") ? "python"
                                                  : "");
}

std::vector<Write> system_writes(const docker::Command& command, const shell::Effects& effects) {
  std::vector<Write> writes;
  if (is_one_of(effects.ecosystem, {"apt", "apk", "rpm"})) {
    for (const shell::Text& package : effects.packages) add_package(writes, package.value);
    // `apt-get install curl>=7` has its packages on both sides of a redirect, and `xargs` adds its own.
    if (command.wrapper("xargs") != nullptr) add_package(writes, unknown_text);
  } else if (is_one_of(command.program, {"useradd", "adduser", "usermod"})) {
    const bool only_changes = command.program == "usermod" && !command.command_line().has({"-l", "--login"});
    for (const shell::Text& word : only_changes ? std::vector<shell::Text>() : command.arguments) {
      add_names(writes, accounts, after_last(word.value, "="), true);
    }
  } else if (is_one_of(command.program, {"sed", "newusers", "systemd-sysusers"})) {
    if (command.program != "sed" || contains(command.text, accounts)) add_names(writes, accounts, "?", false);
  } else if (is_installer(command, effects)) {
    writes.push_back({Write::Kind::open, "usr/bin"});
    // It may be told where to install by a variable, such as `NVM_DIR`.
    for (const docker::Variable* variable : command.variables.all()) {
      if (variable->value.starts_with('/') &&
          is_one_of(after_last(variable->name, "_"), {"DIR", "HOME", "ROOT", "PREFIX", "INSTALL"}))
        writes.push_back({Write::Kind::vague, docker::image_path("", variable->value)});
    }
  }
  return writes;
}

bool is_listed_tool(std::string_view name) { return is_one_of(name, {"sh", "bash", "curl", "wget", "git"}); }

Truth has_tool(const Contents& contents, std::string_view name) {
  if (!is_listed_tool(name)) return Truth::unknown;
  Truth found = Truth::no;
  for (const char* folder : program_folders) {
    const std::string path = join_path(folder, name);
    found = either(found, contents.find(path) != nullptr ? Truth::yes : has_system_file(contents, path));
  }
  // A tool may also be put elsewhere, with that folder on the `PATH`.
  const auto is_named_so = [&](const Write& write) {
    return file_name(write.path) == name && !write.path.starts_with(accounts) &&
           !contains(write.path, "cache");
  };
  return found == Truth::no && std::ranges::any_of(contents.writes(), is_named_so) ? Truth::unknown : found;
}

Truth has_user(const Contents& contents, std::string_view name) {
  if (name == "root" || name.empty() || parse_integer(name)) return Truth::yes;
  const Truth found = has_system_file(contents, join_path(accounts, name));
  const bool may_be_added = !is_known(name) || contents.find(accounts) != nullptr ||
                            has_system_file(contents, "usr/bin/useradd") != Truth::no;
  return found == Truth::no && may_be_added ? Truth::unknown : found;
}

Partial<std::string> search_path(const docker::Command& command) {
  Partial<std::string> folders{.complete = is_listed_base(*command.stage->root)};
  for (const docker::Variable* variable : command.variables.all()) {
    if (variable->name != "PATH") continue;
    for (const std::string_view entry : split(variable->value, ':')) {
      // The `$PATH` of the base is unknown, and is the usual one.
      if (entry != unknown_text) folders.items.push_back(docker::image_path(command.directory, entry));
    }
  }
  add_all(folders.items, program_folders);
  if (command.stage->root->short_name() == "golang") folders.items.emplace_back("go/bin");
  if (command.stage->root->short_name() == "rust") folders.items.emplace_back("usr/local/cargo/bin");
  return folders;
}

}  // namespace seamlint::deploy
