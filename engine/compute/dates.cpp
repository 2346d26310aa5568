#include "engine/compute/dates.h"

#include <algorithm>
#include <chrono>

#include "base/disk.h"
#include "base/error.h"
#include "base/text.h"

namespace seamlint::engine {
namespace {

constexpr std::string_view first_date = "1970-01-01";
constexpr const char* epoch_variable = "SOURCE_DATE_EPOCH";
constexpr std::int64_t seconds_in_day = 86'400;

/// Days since `first_date`.
std::optional<std::int64_t> day_number(std::string_view text) {
  text = trim(text);
  const std::string_view date = text.substr(0, text.find_first_of("Tt "));
  const auto fits = [](char given, char model) { return model == '-' ? given == '-' : is_digit(given); };
  if (!std::ranges::equal(date, first_date, fits)) return std::nullopt;
  const auto part = [&](std::size_t at, std::size_t size) {
    return static_cast<int>(parse_integer(date.substr(at, size)).value_or(0));
  };
  const auto day = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
  if (!day.ok()) return std::nullopt;
  return std::chrono::sys_days(day).time_since_epoch().count();
}

std::string chosen_date;
std::optional<std::int64_t> stopped_at;

std::int64_t clock_seconds() {
  if (stopped_at) return *stopped_at;
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())
      .time_since_epoch()
      .count();
}

}  // namespace

void set_current_date(std::string_view date) {
  chosen_date = add_days(date, 0).value_or("");
  if (chosen_date.empty()) throw Error(fmt::format("`{}` is no date", date), "write it like 2030-01-31");
}

void stop_the_clock() { stopped_at = clock_seconds(); }

std::string current_date() {
  if (!chosen_date.empty()) return chosen_date;
  const std::string given = environment_value(epoch_variable);
  const std::int64_t seconds = given.empty() ? clock_seconds() : parse_integer(given).value_or(-1);
  const std::int64_t days = seconds / seconds_in_day;
  if (const auto date = add_days(first_date, static_cast<double>(days)); date && seconds >= 0) return *date;
  throw Error(fmt::format("`{}` is `{}`, which is no time", epoch_variable, given),
              "set it to the seconds since 1970, or unset it");
}

std::string current_date_key() {
  const std::string given = environment_value(epoch_variable);
  return given.empty() || !chosen_date.empty() ? current_date() : given;
}

std::optional<std::string> add_days(std::string_view date, double days) {
  constexpr double earliest = -719'528;
  constexpr double latest = 2'932'896;
  const std::optional<std::int64_t> start = day_number(date);
  const double number = static_cast<double>(start.value_or(0)) + days;
  if (!start || number < earliest || number > latest) return std::nullopt;
  const std::chrono::year_month_day day{std::chrono::sys_days(std::chrono::days(static_cast<int>(number)))};
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                     static_cast<unsigned>(day.day()));
}

std::optional<std::int64_t> days_between(std::string_view from, std::string_view to) {
  const std::optional<std::int64_t> start = day_number(from);
  const std::optional<std::int64_t> end = day_number(to);
  return start && end ? std::optional(*end - *start) : std::nullopt;
}

}  // namespace seamlint::engine
