#pragma once

// Inside the library, bad input unwinds as a Failure, so that readers stay free of error plumbing.
// Every public function turns it back into a value with `capture`.

#include <fmt/format.h>
#include <lacquer/diagnostic.h>

#include <exception>
#include <type_traits>
#include <utility>

#include "base/source.h"

namespace lacquer {

class Failure : public std::exception {
 public:
  explicit Failure(Diagnostic cause) : diagnostic(std::move(cause)), printed_(to_string(diagnostic)) {}
  const char* what() const noexcept override { return printed_.c_str(); }

  Diagnostic diagnostic;

 private:
  std::string printed_;
};

Diagnostic diagnose(Code code, const Location& where, std::string message, std::string hint = {});

[[noreturn]] void fail(Code code, const Location& where, std::string message, std::string hint = {});
/// For a fault in a file as a whole.
[[noreturn]] void fail_in(Code code, std::string file, std::string message, std::string hint = {});

/// Runs `body`, and gives its result or the diagnostic that it failed with.
template <class Body, class T = std::invoke_result_t<Body>>
Result<T> capture(Body&& body) {
  try {
    if constexpr (std::is_void_v<T>) {
      std::forward<Body>(body)();
      return {};
    } else {
      return std::forward<Body>(body)();
    }
  } catch (Failure& failure) {
    return std::unexpected(std::move(failure.diagnostic));
  } catch (const std::bad_alloc&) {
    return std::unexpected(Diagnostic{.code = Code::limit, .message = "out of memory"});
  }
}

/// The reverse of `capture`. An error that has no place of its own is given `where`.
template <class T>
T unwrap(Result<T> result, const Location& where = {}) {
  if (!result) {
    Diagnostic& error = result.error();
    if (error.file.empty()) fail(error.code, where, std::move(error.message), std::move(error.hint));
    throw Failure(std::move(error));
  }
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace lacquer
