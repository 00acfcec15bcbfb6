#pragma once

#include <gtest/gtest.h>

#include "base/failure.h"

namespace lacquer::testing {

/// Whether `result` is an error whose printed form (place, message, line and hint) contains `text`.
template <class T>
::testing::AssertionResult fails_with(const Result<T>& result, std::string_view text) {
  if (result) return ::testing::AssertionFailure() << "succeeded, but should fail with: " << text;
  const std::string printed = to_string(result.error());
  if (printed.contains(text)) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "should fail with: " << text << "\nbut failed with: " << printed;
}

}  // namespace lacquer::testing

/// Expects `expression` to call `fail` with a diagnostic that contains `text`.
#define EXPECT_FAILURE(expression, text) \
  EXPECT_TRUE(::lacquer::testing::fails_with(::lacquer::capture([&] { (void)(expression); }), text))
