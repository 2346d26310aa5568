#pragma once

#include <string>
#include <string_view>

// The standard streams. Reports go to standard output, and all else to standard error.
namespace seamlint::driver {

/// The reader of standard output has gone, so there is no point in writing more.
struct OutputClosed {};

/// Both throw `OutputClosed`, or `Error` for any other failure.
void print_out(std::string_view text);
void flush_out();

/// Prints and flushes. A reader that has gone is no failure, since the exit status still counts.
void print_report(std::string_view text);

void print_error(std::string_view text);

std::string read_input();

bool is_terminal(int descriptor);
/// `choice` is `always`, `never` or `auto`.
bool wants_color(std::string_view choice);

}  // namespace seamlint::driver
