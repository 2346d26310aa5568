#include "base/process.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <map>

#include "base/descriptor.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/platform.h"
#include "base/text.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace seamlint {
namespace {

/// Inside a hook these point at the repository being committed to, wherever a child runs git.
bool is_git_repository_variable(std::string_view name) {
  return is_one_of(name, {"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_DIR",
                          "GIT_GRAFT_FILE", "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE",
                          "GIT_INTERNAL_SUPER_PREFIX", "GIT_NO_REPLACE_OBJECTS", "GIT_OBJECT_DIRECTORY",
                          "GIT_PREFIX", "GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE", "GIT_WORK_TREE"});
}

std::vector<std::string> child_environment(const ProcessSpec& spec) {
  std::map<std::string_view, std::optional<std::string_view>> values;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name = before(*entry, "=");
    if (!is_git_repository_variable(name)) values[name] = after(*entry, "=");
  }
  for (const auto& [name, value] : spec.environment) values[name] = value;

  std::vector<std::string> entries;
  for (const auto& [name, value] : values) {
    if (value) entries.push_back(fmt::format("{}={}", name, *value));
  }
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

[[noreturn]] void fail_to_start(const ProcessSpec& spec) {
  const std::string reason = system_reason();
  throw Error(fmt::format("cannot start `{}`: {}", spec.arguments.front(), reason));
}

#ifdef POSIX_SPAWN_CLOEXEC_DEFAULT
constexpr int closes_the_rest = POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
constexpr int closes_the_rest = 0;
#endif

void start_in(const std::filesystem::path& folder, [[maybe_unused]] posix_spawn_file_actions_t& actions,
              [[maybe_unused]] std::vector<std::string>& arguments) {
#if defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 29
  // There is no action for it yet. The shell reads no argument as code, and a missing program fails as usual.
  if (const auto program = find_program(arguments.front())) {
    arguments.front() = *program;
    arguments.insert(arguments.begin(), {"/bin/sh", "-c", R"(cd -P "$0" && exec "$@")", absolute(folder)});
  }
#else
  ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
#endif
}

/// Starts the program in a process group of its own, with `streams` as its three standard ones.
pid_t spawn(const ProcessSpec& spec, const std::array<Descriptor, 3>& streams) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) ::posix_spawn_file_actions_adddup2(&actions, streams[i].number(), i);
  std::vector<std::string> arguments = spec.arguments;
  if (!spec.directory.empty()) start_in(spec.directory, actions, arguments);

  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigdefault(&attributes, &defaults);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | closes_the_rest);

  std::vector<std::string> environment = child_environment(spec);
  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, arguments.front().c_str(), &actions, &attributes,
                                     null_terminated(arguments).data(), null_terminated(environment).data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  errno = failure;
  if (failure != 0) fail_to_start(spec);
  return child;
}

void read_available(Descriptor& stream, std::string& into) {
  std::array<char, 65536> buffer;
  const ssize_t count = ::read(stream.number(), buffer.data(), buffer.size());
  if (count > 0) {
    into.append(buffer.data(), count);
  } else if (count == 0 || errno != EINTR) {
    stream.close();
  }
}

std::string signal_name(int number) {
  const std::map<int, std::string> names = {{SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
                                            {SIGILL, "SIGILL"},   {SIGINT, "SIGINT"},   {SIGKILL, "SIGKILL"},
                                            {SIGPIPE, "SIGPIPE"}, {SIGSEGV, "SIGSEGV"}, {SIGTERM, "SIGTERM"}};
  return names.contains(number) ? names.at(number) : fmt::format("signal {}", number);
}

/// A running program, and what it has written so far.
class Child {
 public:
  explicit Child(ProcessSpec spec) : spec_(std::move(spec)) {
    // Input is a socket, since writing to one can fail without SIGPIPE.
    std::array<int, 2> ends{};
    std::array<Descriptor, 3> theirs;
    if (!open_socket_pair(ends)) fail_to_start(spec_);
    input_ = Descriptor(ends[0]);
    theirs[0] = Descriptor(ends[1]);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
      if (!open_pipe(ends)) fail_to_start(spec_);
      (stream == STDOUT_FILENO ? output_ : errors_) = Descriptor(ends[0]);
      theirs[stream] = Descriptor(ends[1]);
    }
    ending_.emplace([&]() -> Cleanup::Action {
      id_ = spawn(spec_, theirs);
      return [this] { kill_and_reap(); };
    });
  }

  void restart_clock() {
    if (spec_.time_limit) deadline_ = Clock::now() + *spec_.time_limit;
  }

  bool write(std::string_view bytes) {
    unsent_ = bytes;
    while (!unsent_.empty() && input_ && exchange()) {
    }
    return std::exchange(unsent_, {}).empty();
  }

  std::optional<std::string> read_line() {
    std::string& output = result_.output;
    for (std::size_t searched = lines_read_;;) {
      if (const auto end = output.find('\n', searched); end != std::string::npos) {
        const std::size_t begin = std::exchange(lines_read_, end + 1);
        return output.substr(begin, end - begin);
      }
      output.erase(0, std::exchange(lines_read_, 0));
      searched = output.size();
      if (!output_ || !exchange()) return std::nullopt;
    }
  }

  ProcessResult finish() {
    input_.close();
    // A grandchild may hold the pipes open, so the end is the child's own.
    while (!has_exited() && exchange()) {
    }
    ending_.reset();
    while (transfer(0)) {
    }
    result_.output.erase(0, std::exchange(lines_read_, 0));
    result_.exit_code = WIFEXITED(status_) ? WEXITSTATUS(status_) : 0;
    result_.signal = WIFSIGNALED(status_) ? WTERMSIG(status_) : 0;
    return result_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool has_exited() const {
    siginfo_t info{};
    return !ending_ || ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  void kill_and_reap() {
    ::kill(-id_, SIGKILL);
    while (::waitpid(id_, &status_, 0) < 0 && errno == EINTR) {
    }
  }

  /// Waits a moment for the program. False once it is out of time, or has ended with no more to say.
  bool exchange() {
    if (deadline_ && Clock::now() > *deadline_) {
      result_.timed_out = true;
      ending_.reset();
      return false;
    }
    const int moment = output_ || errors_ ? 50 : 1;
    return transfer(moment) || !has_exited() || transfer(0);
  }

  /// Moves what can be moved on all three streams, so that no full pipe blocks the program.
  bool transfer(int milliseconds) {
    std::array<pollfd, 3> streams{{{unsent_.empty() ? -1 : input_.number(), POLLOUT},
                                   {output_.number(), POLLIN},
                                   {errors_.number(), POLLIN}}};
    if (::poll(streams.data(), streams.size(), milliseconds) <= 0) return false;
    if (streams[0].revents != 0) send_input();
    if (streams[1].revents != 0) read_available(output_, result_.output);
    if (streams[2].revents != 0) read_errors();
    return true;
  }

  void send_input() {
    const ssize_t count =
        ::send(input_.number(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0) {
      unsent_.remove_prefix(count);
    } else if (errno != EAGAIN && errno != EINTR) {
      input_.close();
    }
  }

  void read_errors() {
    read_available(errors_, result_.errors);
    if (!spec_.on_error_line) return;
    const std::string_view all = result_.errors;
    const std::size_t end = errors_ ? all.rfind('\n') + 1 : all.size();
    for (const std::string_view line : split_lines(all.substr(errors_shown_, end - errors_shown_))) {
      spec_.on_error_line(line);
    }
    errors_shown_ = end;
  }

  ProcessSpec spec_;
  pid_t id_ = 0;
  int status_ = 0;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string_view unsent_;
  std::size_t lines_read_ = 0;
  std::size_t errors_shown_ = 0;
  std::optional<Clock::time_point> deadline_;
  ProcessResult result_;
  std::optional<Cleanup> ending_;
};

}  // namespace

std::string ProcessResult::outcome() const {
  if (timed_out) return "did not answer in time";
  return signal != 0 ? "was killed by " + signal_name(signal) : fmt::format("exited with {}", exit_code);
}

ProcessResult run_process(const ProcessSpec& spec, std::string_view input) {
  Child child(spec);
  child.restart_clock();
  child.write(input);
  return child.finish();
}

struct ChildProcess::State {
  Child child;

  Child& next_exchange() {
    child.restart_clock();
    return child;
  }
};

ChildProcess::ChildProcess(const ProcessSpec& spec) : state_(new State{Child(spec)}) {}
ChildProcess::~ChildProcess() = default;

bool ChildProcess::write(std::string_view bytes) { return state_->next_exchange().write(bytes); }
std::optional<std::string> ChildProcess::read_line() { return state_->next_exchange().read_line(); }
ProcessResult ChildProcess::finish() { return state_->next_exchange().finish(); }

std::optional<std::filesystem::path> find_program(std::string_view name) {
  const auto can_run = [](const std::filesystem::path& path) {
    std::error_code absent;
    return ::access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path, absent);
  };
  if (contains(name, "/"))
    return can_run(name) ? std::optional(std::filesystem::absolute(name)) : std::nullopt;

  const std::string folders = path_from_environment("PATH").value_or("/usr/bin:/bin");
  for (const std::string_view folder : split(folders, ':')) {
    // A relative entry would find programs in the repository under check.
    std::filesystem::path candidate = std::filesystem::path(folder) / name;
    if (candidate.is_absolute() && can_run(candidate)) return candidate;
  }
  return std::nullopt;
}

}  // namespace seamlint
