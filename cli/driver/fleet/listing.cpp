#include "cli/driver/fleet/listing.h"

#include <algorithm>
#include <new>
#include <unordered_set>

#include "adapters/core/tree/git_repository.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/driver/report.h"

namespace seamlint::driver {

Shard Shard::parse(std::string_view text) {
  constexpr std::int64_t most_shards = 100'000;
  const std::int64_t number = parse_integer(before(text, "/")).value_or(0);
  const std::int64_t count = parse_integer(after(text, "/")).value_or(0);
  if (number < 1 || number > count || count > most_shards) {
    throw Error(fmt::format("`{}` is no shard", text),
                fmt::format("write `K/N`, with K from 1 to N and N at most {}", most_shards));
  }
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

std::string Shard::text() const { return fmt::format("{}/{}", number, count); }

bool Shard::holds(std::string_view name) const {
  const ContentId hash = content_id_of(name);
  std::uint64_t start = 0;
  for (std::size_t i = 0; i < sizeof start; ++i) start = start << 8 | hash[i];
  return start % count == number - 1;
}

Listing read_listing(const std::filesystem::path& file, Shard shard) {
  const TextSource source(file, read_file(file));
  Listing listing{.shard = shard};
  std::unordered_set<std::string_view> names;
  for (const std::string_view line : split_lines(source.text())) {
    const std::string_view name = trim(line);
    if (name.empty() || name.starts_with('#')) continue;
    if (!names.insert(name).second)
      throw Error(Diagnostic{source.span_of(name), fmt::format("`{}` is listed twice", name)});
    if (shard.holds(name)) listing.repositories.push_back({std::string(name), file.parent_path() / name});
  }
  if (names.empty()) {
    throw Error(fmt::format("`{}` lists no repository", file.string()),
                "write the path of one on each line, from that file's folder");
  }
  listing.id = listing_id({names.begin(), names.end()});
  return listing;
}

std::string listing_id(std::vector<std::string> names) {
  std::sort(names.begin(), names.end());
  return to_hex(content_id_of(valid_utf8(join(names, "\n")))).substr(0, 16);
}

ProjectOptions options_for(const ListedRepository& repository, ProjectOptions options) {
  options.root = options.path = existing_path(repository.path);
  // What a failed clone leaves must not pass as clean, nor as the repository around it.
  const std::unique_ptr<GitRepository> git = GitRepository::open(options.root);
  if (git == nullptr || git->top() != options.root) throw Error("this is not the top of a git repository");
  if (const std::optional<ContentId> head = git->head()) git->objects().commit(*head);
  return options;
}

std::string current_failure() {
  try {
    throw;
  } catch (const Error& error) {
    return remark_of(error).text();
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace seamlint::driver
