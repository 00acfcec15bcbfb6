#pragma once

#include <map>
#include <vector>

#include "base/source.h"

struct plutovg_font_face;

namespace lacquer::ui {

using Font = std::shared_ptr<plutovg_font_face>;

/// The families `sans` and `mono`, and those that a document adds. Each file is read once, when it is first needed.
class Fonts {
 public:
  Fonts();

  /// Takes the place of a built-in family of that name.
  void add(const std::string& family, const std::string& path, const Location& where);
  /// The member of the family that is nearest in weight.
  Font find(const std::string& family, double weight, const Location& where);

 private:
  struct Member {
    double weight;
    std::string path;
    Font font;
  };

  std::map<std::string, std::vector<Member>> families_;
};

}  // namespace lacquer::ui
