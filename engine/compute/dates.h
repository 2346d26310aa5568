#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A date is the text `YYYY-MM-DD`, which orders as dates do. A time may follow it, and is ignored.
namespace seamlint::engine {

/// The date that was set, else that of `SOURCE_DATE_EPOCH`, else of the clock, in UTC. Throws `Error` if that
/// variable is no time.
std::string current_date();

/// Call these two while nothing runs. The first throws `Error` for what is no date.
void set_current_date(std::string_view date);
/// Keeps midnight from falling between two parts of one run.
void stop_the_clock();

/// Differs whenever `current_date` does, and never throws.
std::string current_date_key();

/// Nothing for what is no date, or lies outside the years 0 to 9999.
std::optional<std::string> add_days(std::string_view date, double days);
std::optional<std::int64_t> days_between(std::string_view from, std::string_view to);

}  // namespace seamlint::engine
