#include "adapters/sources/changelog/bindings.h"

#include "adapters/sources/changelog/changelog.h"

namespace seamlint::changelog {

void bind_changelog(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("changelog", [](const Repo& repo, const engine::Arguments& arguments) {
    return changelogs_in(repo, arguments["directory"].as_string());
  });
  bindings.type<Changelog>("Changelog")
      .located(&Changelog::span)
      .property("links_to_releases", &Changelog::links_to_releases)
      .edge("heading", &Changelog::headings)
      .edge("lowest_heading", &Changelog::lowest)
      .edge("highest_heading", &Changelog::highest);
  bindings.type<Heading>("ChangelogHeading")
      .located(&Heading::span)
      .property("version", &Heading::version)
      .property("is_series", [](const Heading& heading) { return heading.series_parts > 0; });
}

}  // namespace seamlint::changelog
