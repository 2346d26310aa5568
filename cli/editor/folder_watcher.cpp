#include "cli/editor/folder_watcher.h"

#include <fmt/format.h>
#include <uv.h>

#include <map>
#include <utility>

#include "base/error.h"
#include "base/path.h"

namespace seamlint::editor {
namespace {

namespace fs = std::filesystem;

/// Half of what Linux queues by default. libuv does not tell when that overflows.
constexpr std::size_t most_events_trusted = 8192;

struct FolderHandle {
  uv_fs_event_t event{};
  fs::path path;
};

/// libuv needs the handle until its loop has run once more.
struct CloseHandle {
  void operator()(FolderHandle* handle) const {
    uv_close(reinterpret_cast<uv_handle_t*>(&handle->event),
             [](uv_handle_t* closed) { delete static_cast<FolderHandle*>(closed->data); });
  }
};

}  // namespace

struct FolderWatcher::State {
  static void on_event(uv_fs_event_t* event, const char* name, int /*kinds*/, int status) {
    State& state = *static_cast<State*>(event->loop->data);
    if (status < 0 || name == nullptr || ++state.events > most_events_trusted)
      state.changes.is_complete = false;
    if (name != nullptr) state.changes.paths.insert(static_cast<FolderHandle*>(event->data)->path / name);
  }

  void start(const fs::path& folder) {
    std::unique_ptr<FolderHandle, CloseHandle> handle(new FolderHandle{.path = folder});
    uv_fs_event_init(&loop, &handle->event);
    handle->event.data = handle.get();
    const int status = uv_fs_event_start(&handle->event, on_event, folder.c_str(), 0);
    if (status == 0) handles.emplace(folder, std::move(handle));
    if (status == 0 || status == UV_ENOENT || !problem.empty()) return;
    problem = fmt::format("changes in `{}` are not seen: {}", folder.string(),
                          status == UV_ENOSPC ? "raise `fs.inotify.max_user_watches`" : uv_strerror(status));
  }

  uv_loop_t loop{};
  std::map<fs::path, std::unique_ptr<FolderHandle, CloseHandle>> handles;
  Changes changes;
  std::size_t events = 0;
  std::string problem;
};

FolderWatcher::FolderWatcher() : state_(std::make_unique<State>()) {
  if (const int status = uv_loop_init(&state_->loop); status < 0)
    throw Error(fmt::format("cannot watch files: {}", uv_strerror(status)));
  state_->loop.data = state_.get();
}

FolderWatcher::~FolderWatcher() {
  state_->handles.clear();
  uv_run(&state_->loop, UV_RUN_NOWAIT);
  uv_loop_close(&state_->loop);
}

bool FolderWatcher::watch(const std::set<fs::path>& folders) {
  std::erase_if(state_->handles, [&](const auto& handle) { return !folders.contains(handle.first); });
  const std::size_t known = state_->handles.size();
  state_->problem.clear();
  for (const fs::path& folder : folders) {
    if (!state_->handles.contains(folder)) state_->start(folder);
  }
  // Only a turn of the loop makes its descriptor stand for the new handles.
  uv_run(&state_->loop, UV_RUN_NOWAIT);
  return state_->handles.size() > known;
}

const std::string& FolderWatcher::problem() const { return state_->problem; }

int FolderWatcher::descriptor() const { return uv_backend_fd(&state_->loop); }

FolderWatcher::Changes FolderWatcher::take_changes() {
  uv_run(&state_->loop, UV_RUN_NOWAIT);
  // A folder that was moved or made again is another one to the system.
  auto& handles = state_->handles;
  for (const fs::path& path : state_->changes.paths) {
    auto below = handles.find(path);
    while (below != handles.end() && is_within(below->first.native(), path.native())) {
      below = handles.erase(below);
      state_->changes.is_complete = false;
    }
  }
  state_->events = 0;
  return std::exchange(state_->changes, {});
}

}  // namespace seamlint::editor
