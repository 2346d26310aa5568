// libgit2 1.5 does not free all that it gets from PCRE2, which nothing else here uses.
const char* __lsan_default_suppressions(void) { return "leak:libpcre2-8"; }
const char* __lsan_default_options(void) { return "print_suppressions=0"; }

// The search for lock cycles fails once a thread holds 64 locks, as it does in a long chain of kustomizations.
const char* __tsan_default_options(void) { return "detect_deadlocks=0"; }
