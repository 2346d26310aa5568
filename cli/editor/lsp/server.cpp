#include "cli/editor/lsp/server.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <list>

#include "base/json_writer.h"
#include "base/lists.h"
#include "base/reads.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/timings.h"
#include "cli/editor/lsp/code_actions.h"
#include "cli/editor/lsp/connection.h"
#include "cli/editor/lsp/diagnostics.h"
#include "cli/editor/lsp/lint_files.h"
#include "cli/editor/lsp/navigation.h"
#include "cli/editor/lsp/query_help.h"

namespace seamlint::editor {
namespace {

using namespace std::chrono_literals;
using Failure = ProtocolError::Code;

constexpr std::string_view capabilities = R"(
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "codeActionProvider": {"codeActionKinds": ["quickfix", "source.fixAll.seamlint"]},
  "definitionProvider": true,
  "hoverProvider": true,
  "completionProvider": {"triggerCharacters": ["@"]},
  "workspace": {
    "workspaceFolders": {"supported": true, "changeNotifications": true},
    "fileOperations": {"willRename": {"filters": [{"scheme": "file", "pattern": {"glob": "**"}}]}}
  })";

bool has_input() { return wait_for_input(std::array{STDIN_FILENO}, 0ms); }

void tell(std::string_view method, std::string_view message) {
  notify(method,
         fmt::format(R"({{"type":1,"message":{}}})", json_quote(fmt::format("seamlint: {}", message))));
}

class Server {
 public:
  explicit Server(driver::ProjectOptions options) : options_(std::move(options)) {
    options_.broken_lints = driver::BrokenLints::set_aside;
  }

  driver::ExitStatus run() {
    while (!has_exited_) {
      if (has_input()) {
        has_exited_ = !connection_.read_some();
        while (std::optional<Message> message = has_exited_ ? std::nullopt : connection_.next())
          take(*message);
      } else if (!check_some_folder()) {
        wait();
      }
    }
    return phase_ == Phase::shut_down ? driver::ExitStatus::passed : driver::ExitStatus::failed;
  }

 private:
  enum class Phase { starting, initialized, running, shut_down };

  /// A file in one of the folders.
  struct Target {
    Folder* folder = nullptr;
    std::string path;
  };

  /// A message may make the check outdated, so it goes first.
  bool check_some_folder() {
    const auto behind = std::ranges::find_if(folders_, &Folder::needs_check);
    if (phase_ != Phase::running || behind == folders_.end()) return false;
    if (behind->check(has_input)) publish_diagnostics(*behind);
    driver::print_error(driver::timings_table());
    return true;
  }

  void wait() {
    std::vector<int> disks;
    for (Folder& folder : folders_) disks.push_back(folder.watched().descriptor());
    std::vector<int> all = disks;
    all.push_back(STDIN_FILENO);
    wait_for_input(all, -1ms);
    // A save or a switch of branches comes as a burst of events.
    for (int round = 0; round < 50 && !has_input(); ++round) {
      for (Folder& folder : folders_) folder.watched().take_changes();
      if (!wait_for_input(all, 20ms)) break;
    }
  }

  void take(const Message& message) {
    const auto fail = [&](const ProtocolError& error) {
      message.id.empty() ? tell("window/logMessage", fmt::format("`{}`: {}", message.method, error.message))
                         : respond(message.id, error);
    };
    try {
      message.id.empty() ? take_notification(message.method, message.params)
                         : respond(message.id, answer(message.method, message.params));
    } catch (const ProtocolError& error) {
      fail(error);
    } catch (const std::runtime_error& error) {
      fail({Failure::request_failed, error.what()});
    }
  }

  std::string answer(const std::string& method, const Node& params) {
    if (method == "initialize" && phase_ == Phase::starting) return initialize(params);
    if (phase_ == Phase::starting) throw ProtocolError{Failure::not_initialized, "`initialize` comes first"};
    if (method == "initialize" || phase_ == Phase::shut_down)
      throw ProtocolError{Failure::invalid_request, fmt::format("it is too late for `{}`", method)};
    if (method == "shutdown") {
      phase_ = Phase::shut_down;
      return "null";
    }
    if (method == "workspace/willRenameFiles") return will_rename(params["files"]);
    const std::string_view feature = without_prefix(method, "textDocument/");
    if (feature == method || !is_one_of(feature, {"codeAction", "completion", "definition", "hover"}))
      throw ProtocolError{Failure::method_not_found, fmt::format("there is no method `{}`", method)};

    const auto [folder, path] = target_of(string_in(params["textDocument"], "uri"));
    if (folder == nullptr) return "null";
    bring_up_to_date(*folder);
    if (feature == "codeAction") return code_actions(*folder, path, params);
    if (is_lint_file(folder->project(), path) && folder->open_files().contains(path) &&
        feature != "definition") {
      const std::string& text = folder->open_files().at(path).text;
      return (feature == "hover" ? query_hover : query_completions)(
          text, offset_at(text, params["position"], encoding_));
    }
    if (folder->project() == nullptr || feature == "completion") return "null";
    return (feature == "hover" ? hover : definitions)(*folder, path, params["position"]);
  }

  void take_notification(const std::string& method, const Node& params) {
    if (method == "exit") has_exited_ = true;
    if (phase_ == Phase::starting || phase_ == Phase::shut_down) return;
    phase_ = Phase::running;
    if (method == "workspace/didChangeWorkspaceFolders") return change_folders(params["event"]);
    if (method == "workspace/didChangeWatchedFiles") {
      for (const Node& change : params["changes"].items()) changed_on_disk(string_in(change, "uri"));
    }
    if (method == "textDocument/didSave") changed_on_disk(string_in(params["textDocument"], "uri"));
    if (is_one_of(method, {"textDocument/didOpen", "textDocument/didChange", "textDocument/didClose"}))
      change_document(after(method, "/did"), params);
  }

  std::string initialize(const Node& params) {
    if (!params.is_map()) throw ProtocolError{Failure::invalid_params, "`params` must be an object"};
    const std::vector<std::string_view> names = {"utf-8", "utf-16", "utf-32"};
    // A client lists first what it likes best.
    for (const std::string& offered : texts_of(params["capabilities"]["general"]["positionEncodings"])) {
      if (!has_item(names, offered)) continue;
      encoding_ = static_cast<Encoding>(std::ranges::find(names, offered) - names.begin());
      break;
    }
    for (const Node& folder : params["workspaceFolders"].items())
      add_folder(path_of_uri(string_in(folder, "uri")));
    if (params["workspaceFolders"].items().empty()) add_folder(path_of_uri(params["rootUri"].text));
    finds_folders_ = folders_.empty();
    phase_ = Phase::initialized;
    return fmt::format(
        R"({{"serverInfo":{{"name":"seamlint","version":"{}"}},"capabilities":{{"positionEncoding":"{}",{}}}}})",
        driver::product_version(), names[static_cast<std::size_t>(encoding_)], capabilities);
  }

  void add_folder(const std::optional<std::filesystem::path>& path) {
    if (!path || has_item(folders_, *path, &Folder::named)) return;
    driver::ProjectOptions options = options_;
    options.path = *path;
    try {
      // Two folders of one repository are one project, and its other files are the other ends of their seams.
      for (Folder& known : folders_) {
        if (known.live().root() == driver::root_of(*path)) return known.live().widen_to_root();
      }
      folders_.emplace_back(options, encoding_);
    } catch (const Error& error) {
      tell("window/showMessage", error.what());
    }
  }

  void change_folders(const Node& event) {
    for (const Node& removed : event["removed"].items()) {
      const std::filesystem::path path = path_of_uri(string_in(removed, "uri")).value_or("");
      const auto folder = std::ranges::find(folders_, path, &Folder::named);
      if (folder == folders_.end()) continue;
      clear_diagnostics(*folder);
      folders_.erase(folder);
    }
    for (const Node& added : event["added"].items()) add_folder(path_of_uri(string_in(added, "uri")));
  }

  /// The innermost folder counts.
  Target target_of(const std::string& uri) {
    const std::optional<std::filesystem::path> file = path_of_uri(uri);
    Target best;
    for (Folder& folder : folders_) {
      const std::optional<std::string> path = file ? folder.path_of(*file) : std::nullopt;
      if (path && (best.folder == nullptr || path->size() < best.path.size())) best = {&folder, *path};
    }
    return best;
  }

  void change_document(std::string_view event, const Node& params) {
    const Node& document = params["textDocument"];
    const std::string& uri = string_in(document, "uri");
    const std::optional<std::filesystem::path> file = path_of_uri(uri);
    // A client that names no folder gets the repositories of the files that it opens.
    if (finds_folders_ && event == "Open" && file && target_of(uri).folder == nullptr &&
        exists(file->parent_path()))
      add_folder(driver::marked_root(file->parent_path()));
    const auto [folder, path] = target_of(uri);
    if (folder == nullptr) return;
    if (event == "Close") return folder->set_open(path, std::nullopt);
    if (event == "Change" && !folder->open_files().contains(path))
      throw ProtocolError{Failure::invalid_params, fmt::format("`{}` is not open", path)};

    std::string text = event == "Open" ? string_in(document, "text") : folder->open_files().at(path).text;
    for (const Node& change : params["contentChanges"].items()) {
      const Node& range = change["range"];
      const std::size_t begin = range.is_map() ? offset_at(text, range["start"], encoding_) : 0;
      const std::size_t end = range.is_map() ? offset_at(text, range["end"], encoding_) : text.size();
      text.replace(begin, std::max(begin, end) - begin, string_in(change, "text"));
    }
    folder->set_open(path, OpenFile{uri, document["version"].integer().value_or(0), std::move(text)});
  }

  void changed_on_disk(const std::string& uri) {
    if (const auto [folder, path] = target_of(uri); folder != nullptr) folder->live().changed_on_disk(path);
  }

  std::string will_rename(const Node& files) {
    Folder* folder = nullptr;
    std::vector<std::pair<std::string, std::string>> renames;
    for (const Node& file : files.items()) {
      const Target from = target_of(string_in(file, "oldUri"));
      const Target to = target_of(string_in(file, "newUri"));
      if (folder == nullptr) folder = from.folder;
      if (from.folder == folder && to.folder == folder) renames.emplace_back(from.path, to.path);
    }
    if (folder != nullptr) bring_up_to_date(*folder);
    return folder != nullptr && folder->project() != nullptr ? edits_for_renames(*folder, renames) : "null";
  }

  static void bring_up_to_date(Folder& folder) {
    if (folder.needs_check() && folder.check()) publish_diagnostics(folder);
  }

  driver::ProjectOptions options_;
  Connection connection_;
  Phase phase_ = Phase::starting;
  bool has_exited_ = false;
  Encoding encoding_ = Encoding::utf16;
  bool finds_folders_ = false;
  std::list<Folder> folders_;
};

}  // namespace

driver::ExitStatus serve(const driver::ProjectOptions& options) {
  start_recording_reads();
  // Never destroyed: a client does not wait long for the process to end.
  static Server& server = *new Server(options);
  return server.run();
}

}  // namespace seamlint::editor
