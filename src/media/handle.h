#pragma once

#include <memory>
#include <type_traits>

namespace lacquer::media {

template <auto Release>
struct Releaser {
  template <class T>
  void operator()(T* object) const {
    if constexpr (std::is_invocable_v<decltype(Release), T*>) {
      Release(object);
    } else {
      Release(&object);
    }
  }
};

/// Owns an object of a C library. `Release` takes the pointer or, as in FFmpeg, its address.
template <class T, auto Release>
using Handle = std::unique_ptr<T, Releaser<Release>>;

}  // namespace lacquer::media
