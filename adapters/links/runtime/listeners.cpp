#include "adapters/links/runtime/listeners.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/image/follower.h"
#include "adapters/links/deploy/ports.h"
#include "adapters/links/runtime/spring.h"
#include "adapters/links/runtime/uses.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

using ServerRow = std::vector<std::string_view>;

const ServerRow* stock_server(const Container& container) {
  static const auto table = embedded_table("adapters/links/runtime/stock-servers.tsv");
  if (!container.image || !container.builds.empty()) return nullptr;
  const auto row = std::ranges::find_if(table, [&](const ServerRow& candidate) {
    return has_item(split_words(candidate[0]), container.image->short_name());
  });
  return row != table.end() ? &*row : nullptr;
}

bool is_nginx(const Program& program) {
  const docker::ImageReference* base = program.base();
  if (base == nullptr) return false;
  // Another maker's `nginx`, such as Bitnami's, has other ports and files.
  const std::string_view path = without_prefix(without_prefix(base->name, base->registry()), "/");
  return path == "nginx" || path.ends_with("library/nginx") || path == "nginx/nginx" ||
         base->short_name() == "nginx-unprivileged";
}

class ListenerFinder {
 public:
  explicit ListenerFinder(const Program& program) : program_(program) {
    const ServerRow* server = program.container != nullptr ? stock_server(*program.container) : nullptr;
    if (server != nullptr) {
      find_stock(*server, *program.container);
    } else if (is_nginx(program)) {
      find_nginx();
    } else if (program.process != nullptr) {
      find_own();
    }
    all.complete &= !all.items.empty();
  }

  Partial<Listener> all;

 private:
  void add(Span span, std::string_view port) {
    const std::optional<std::int64_t> number = parse_integer(after_last(port, ":"));
    if (number && *number > 0) all.items.push_back({span, *number});
    all.complete &= number && *number > 0;
  }

  void find_stock(const ServerRow& server, const Container& container) {
    const auto is_configuration = [](const deploy::Mount& mount) {
      return !is_known(mount.target) || contains(mount.target, "conf") || contains(mount.target, "etc/") ||
             mount.target.ends_with(".cnf");
    };
    const auto is_unset = [&](std::string_view name) { return program_.variables().find(name).is_absent(); };
    if (!has_item(split_words(server[1]), container.image->name) || !container.entrypoint.is_absent() ||
        container.arguments.is_unknown() || std::ranges::any_of(container.mounts, is_configuration) ||
        !std::ranges::all_of(split_words(server[4]), is_unset)) {
      return;
    }
    static const Regex option(
        R"((?:port|(?:^| )-[pP])[= ]?(\S*)|\.conf|sentinel|configsvr|shardsvr|\.sh\b|(?:^| )\x1a)");
    std::string command;
    for (const shell::Text& word : container.arguments.value_or({})) command += " " + word.value;
    if (const std::vector<std::string_view> found = option.find(command); !found.empty()) {
      add(container.arguments->front().written, found[1]);
      all.complete &= !option.is_found_in(after(command, found[0]));
      return;
    }
    for (const std::string_view port : split_words(server[3])) add(container.image->span, port);
  }

  void find_nginx() {
    static const Regex listen(R"((?m)^[^#\n]*?\b(listen\s+([^\s;]+)))");
    bool has_default = true;
    for (const docker::ImageFile& file : nginx_files(program_)) {
      const std::string_view text = file.source->text();
      const std::string_view name = without_suffix(file_name(file.path), ".template");
      has_default &= name != "default.conf" && (name != "nginx.conf" || contains(text, "conf.d/"));
      for (auto found = listen.find(text); !found.empty();
           found = listen.find(text, found[0].data() + found[0].size() - text.data())) {
        add(file.source->span_of(found[1]), found[2]);
      }
      // A server with no `listen` takes 80.
      if (!contains(text, "listen") && contains(text, "server {")) add(file.source->whole(), "80");
    }
    if (has_default) add(program_.base()->span, program_.base()->short_name() == "nginx" ? "80" : "8080");
    all.complete &= !may_reconfigure_nginx();
  }

  bool may_reconfigure_nginx() const {
    const auto is_hidden = [](const deploy::Mount& mount) {
      return !mount.source && (!is_known(mount.target) || is_within(mount.target, "etc/nginx"));
    };
    const Container* container = program_.container;
    if (container != nullptr && std::ranges::any_of(container->mounts, is_hidden)) return true;
    if (program_.process == nullptr)
      return !container->entrypoint.is_absent() || !container->arguments.is_absent();
    const auto is_other = [](const Run* run) {
      return run->command.program != "nginx" || contains(run->command.text, " -c");
    };
    const auto edits = [](const Run& run) {
      return contains(run.command.text, "nginx") && is_one_of(run.command.program, {"sed", "mv", "cp", "ln"});
    };
    const auto writes = [](const deploy::Write& write) {
      return is_within(write.path, "etc/nginx") && write.kind != deploy::Write::Kind::empty_folder;
    };
    return std::ranges::any_of(program_.starts(), is_other) ||
           !program_.files_under("docker-entrypoint.d").empty() ||
           std::ranges::any_of(deploy::Trace::of(program_.process->stage()).runs, edits) ||
           std::ranges::any_of(program_.trace()->writes, writes);
  }

  void find_own() {
    const Run* main = program_.trace()->main();
    const Fact<const docker::Command*>& stated = program_.process->get<deploy::Launch>().command;
    const bool is_alone = stated && deploy::stated_ports(**stated);
    if (!is_alone && (main == nullptr || !main->command.is_certain() || has_other_server(*main))) return;
    const docker::Command& command = is_alone ? **stated : main->command;
    const Fact<std::vector<std::int64_t>> ports = deploy::stated_ports(command);
    for (const std::int64_t port : ports.value_or({})) all.items.push_back({command.span, port});
    if (!ports.is_absent()) return;
    if (const SpringSettings* settings = spring_settings_of(program_)) return find_spring(*settings);
    for (const Start& start : code_of(program_)) {
      if (start.run != main) continue;
      for (const code::Use& use : uses_in(*start.sources, code::Role::listen)) {
        const Fact<const docker::Variable*> variable =
            use.name.empty() ? std::nullopt : command.variables.find(use.name);
        const bool may_be_loaded = !use.name.empty() && !variable && start.sources->holds("dotenv");
        const bool is_computed = variable.is_unknown() || !is_known(use.name) || may_be_loaded;
        add(use.span, is_computed ? "" : variable ? (*variable)->value : use.fallback);
      }
    }
  }

  /// Whether a script may leave another program running beside its last.
  bool has_other_server(const Run& main) const {
    return std::ranges::any_of(program_.starts(), [&](const Run* run) {
      const bool runs_others =
          run->is_followed && run->script != nullptr && contains(run->script->text(), "&\n");
      return run != &main &&
             (runs_others || contains(run->command.text, " & ") ||
              is_one_of(run->command.program, {"nginx", "supervisord", "service", "caddy", "sshd"}));
    });
  }

  void find_spring(const SpringSettings& settings) {
    const Fact<shell::Text> port = settings.value_of("server.port");
    add(port ? port->written : settings.run->command.span, port               ? port->value
                                                           : port.is_absent() ? "8080"
                                                                              : "");
    for (const SpringProperty& property : settings.properties) {
      if (!property.key.ends_with("server.port") || property.key == "server.port") continue;
      const Fact<shell::Text> other = settings.value_of(property.key);
      add(property.span, other ? other->value : "");
    }
    if (const Fact<shell::Text> management = settings.value_of("management.server.port"))
      add(management->written, management->value);
    // A debugger and gRPC have ports of their own.
    const std::string_view manifest = deploy::started_project(*settings.run)->file->text();
    all.complete &= settings.is_complete &&
                    settings.run->command.text.find(unknown_text[0]) == std::string::npos &&
                    !contains(manifest, "grpc") && !contains(settings.run->command.text, "jdwp");
  }

  const Program& program_;
};

}  // namespace

const Partial<Listener>& listeners_of(const Program& program) { return program.get<ListenerFinder>().all; }

std::vector<std::string_view> schemes_of(const Container& container) {
  const ServerRow* server = stock_server(container);
  return split_words(server != nullptr ? (*server)[2] : "");
}

std::vector<docker::ImageFile> nginx_files(const Program& program) {
  std::vector<docker::ImageFile> files =
      is_nginx(program) ? program.files_under("etc/nginx") : std::vector<docker::ImageFile>();
  std::erase_if(files, [](const docker::ImageFile& file) {
    return !without_suffix(file.path, ".template").ends_with(".conf") &&
           !contains(file.path, "sites-enabled/");
  });
  return files;
}

}  // namespace seamlint::runtime
