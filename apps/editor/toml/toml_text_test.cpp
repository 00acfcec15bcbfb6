#include "editor/toml/toml_text.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

namespace lacquer::editor {
namespace {

constexpr std::size_t first = 0, second = 1;
const TomlPath effects = "effect";

std::string edited(std::string text, const std::function<void(TomlText&)>& edit) {
  TomlText toml = TomlText::parse(std::move(text)).value();
  edit(toml);
  return toml.text();
}

TEST(TomlText, SetsAKeyHoweverItsTableIsWritten) {
  const std::pair<const char*, const char*> cases[] = {
      {"[a]\nb = { c = 1 } # é\n", "[a]\nb = { c = 2 } # é\n"},
      {"[a]\nb = {x='é',  C=1}", "[a]\nb = {x='é',  C=2}"},
      {"[a]\nb = { x = 1 }\n", "[a]\nb = { x = 1, c = 2 }\n"},
      {"[a]\nb = {}\n", "[a]\nb = { c = 2 }\n"},
      {"[a]\n  B.x = 1 # x\n  y = 1\n", "[a]\n  B.x = 1 # x\n  B.c = 2\n  y = 1\n"},
      {"a = { b.x = 1 }", "a = { b.x = 1, b.c = 2 }"},
      {"[a.b] # b\n\n[z]\n", "[a.b] # b\nc = 2\n\n[z]\n"},
      {"[a]\nx = 1", "[a]\nx = 1\nb = { c = 2 }\n"},
      {"x = 1\n\n# d\n[a.b.d]\n", "x = 1\n\n[a.b]\nc = 2\n\n# d\n[a.b.d]\n"},
      {"# Title\n[z]\n", "# Title\n\n[a]\nb = { c = 2 }\n\n[z]\n"},
      {"", "[a]\nb = { c = 2 }\n"},
      {"a = 1\n", "a = 1\n"},
  };
  for (const auto& [before, after] : cases)
    EXPECT_EQ(edited(before, [](TomlText& toml) { toml.set(TomlPath("a") / "b" / "c", literal(2)); }), after);
}

TEST(TomlText, RemovesAKeyAndKeepsItsComment) {
  const std::pair<const char*, const char*> cases[] = {
      {"a = { b = 1, c = 2 }\n", "a = { c = 2 }\n"},       {"a = { c = 2, b = 1 }\n", "a = { c = 2 }\n"},
      {"x = 1\na = { b = 1 }\ny = 1\n", "x = 1\ny = 1\n"}, {"[a]\n  B = [\n1] # why\n", "[a]\n  # why\n"},
      {"a.b.c = 1\nx = '#'\na.b.d = 1", "x = '#'\n"},
  };
  for (const auto& [before, after] : cases)
    EXPECT_EQ(edited(before, [](TomlText& toml) { toml.remove(TomlPath("a") / "b"); }), after);
}

TEST(TomlText, EntriesTakeTheirCommentsWithThem) {
  const std::string a = "# About a\n[[effect]]\nuse = 'a'\n\n[effect.params]\nx = 1\n# x = 2\n";
  const std::string b = "[[effect]] # b\nuse = 'b'\n";
  const std::string text = fmt::format("# Title\n\n{}\n# Between\n\n{}", a, b);
  EXPECT_EQ(edited(text, [](TomlText& toml) { toml.move(effects, 0, 1); }),
            fmt::format("# Title\n\n{}\n# Between\n\n{}", b, a));
  EXPECT_EQ(edited(text, [](TomlText& toml) { toml.remove(effects / first); }), "# Title\n\n# Between\n\n" + b);
  EXPECT_EQ(edited(text, [](TomlText& toml) { toml.remove(effects / second); }),
            fmt::format("# Title\n\n{}\n# Between\n", a));
  EXPECT_EQ(edited(text, [](TomlText& toml) { toml.append(effects, {{"use", literal("c")}}); }),
            text + "\n[[effect]]\nuse = \"c\"\n");
}

TEST(TomlText, WritesValuesAsAPersonWould) {
  EXPECT_EQ(literal(0.1F).text, "0.1");
  EXPECT_EQ(literal(-0.0).text, "0");
  EXPECT_EQ(literal(16777217).text, "16777217");
  const Param color{.type = ParamType::color, .components = 4};
  EXPECT_EQ(literal(color, coerce(color, "#FF8801").value()).text, "\"#ff8801\"");
  EXPECT_EQ(literal(color, {2, 0.123456, 0, 1}).text, "[2, 0.1235, 0]");
  EXPECT_EQ(literal({.type = ParamType::integer, .options = {"a", "b"}}, 1).text, "\"b\"");
}

/// Each entry of a list, as its parameters and `use`.
using Model = std::vector<std::map<std::string, std::string>>;

class Writer {
 public:
  explicit Writer(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }
  std::string any(std::initializer_list<const char*> words) { return words.begin()[below(words.size())]; }
  std::string key() { return any({"a", "b", "c d", "é.#"}); }
  std::string word() { return any({"", "x", "\"]\n[[effect]]", "é # \\", "', }", "\t\x7f"}); }

  std::string write(Model& model) {
    const bool in_array = below(4) == 0;
    std::string text = any({"", "# Title\n", "\n", "name = '''\n[x]\n# y'''\n"}) + (in_array ? "effect = [" : "");
    for (std::size_t count = below(4); count > 0; --count) {
      auto& entry = model.emplace_back();
      for (std::size_t params = below(3); params > 0; --params) entry[key()] = word();
      text +=
          in_array ? item(entry) + (count > 1 || below(2) ? "," : "") + any({"", " ", "\n", " # c\n"}) : section(entry);
      entry["use"] = "x";
    }
    text += in_array ? "]\n" : "";
    return text.ends_with('\n') && below(3) == 0 ? text.substr(0, text.size() - 1) : text;
  }

 private:
  std::vector<std::string> pairs(const Model::value_type& entry, std::string_view prefix = {}) {
    std::vector<std::string> all;
    for (const auto& [name, text] : entry)
      all.push_back(fmt::format("{}{}{}{}", prefix, key_text(name), any({"=", " = "}), literal(text).text));
    return all;
  }

  std::string item(const Model::value_type& entry) {
    if (below(2)) return fmt::format("{{ use = 'x', params = {{{}}} }}", fmt::join(pairs(entry), ","));
    return fmt::format("{{{}{}use='x'}}", fmt::join(pairs(entry, "params."), " , "), entry.empty() ? "" : ",");
  }

  std::string section(const Model::value_type& entry) {
    const std::string head =
        any({"", "\n", "# c\n", "\n# c\n\n"}) + any({"[[effect]]\n", " [[ effect ]] # c\n"}) + "use = 'x'\n";
    const std::string end = any({"\n", " # c\n"});
    const std::string other = below(3) ? "" : fmt::format("[other{}]\nkept = 1\n", ++others);
    switch (below(3)) {
      case 0: return fmt::format("{}Params = {{ {} }}{}{}", head, fmt::join(pairs(entry), ", "), end, other);
      case 1: return fmt::format("{}{}{}{}", head, fmt::join(pairs(entry, "  params."), end), end, other);
      default: return fmt::format("{}{}[effect.params]\n{}{}", head, other, fmt::join(pairs(entry), end), end);
    }
  }

  std::mt19937 random_;

 public:
  int others = 0;
};

Model read(const TomlText& toml) {
  Model model(toml.count(effects));
  for (std::size_t i = 0; i < model.size(); ++i) {
    model[i]["use"] = toml.value(effects / i / "use").text;
    if (const TomlNode* params = toml.find(effects / i / "params"))
      for (const TomlNode& param : params->parts) model[i][param.key] = param.value.text;
  }
  return model;
}

void edit_both(Writer& writer, TomlText& toml, Model& model) {
  const std::size_t action = model.empty() ? 0 : writer.below(6);
  const std::size_t i = writer.below(model.size() + model.empty()), to = writer.below(model.size() + model.empty());
  const std::string key = writer.key(), word = writer.word();
  if (action == 0) {
    toml.append(effects, {{"use", literal(word)}});
    model.push_back({{"use", word}});
  } else if (action == 1) {
    toml.remove(effects / i);
    model.erase(model.begin() + i);
  } else if (action == 2) {
    toml.move(effects, i, to);
    const auto moved = model[i];
    model.erase(model.begin() + i);
    model.insert(model.begin() + to, moved);
  } else if (action == 3) {
    toml.remove(effects / i / "params" / key);
    model[i].erase(key);
  } else {
    toml.set(effects / i / "params" / key, literal(word));
    model[i][key] = word;
  }
}

TEST(TomlText, EditedTextParsesToTheEditedValue) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    Writer writer(seed);
    Model model;
    TomlText toml = TomlText::parse(writer.write(model)).value();
    const Value name = toml.value("name");
    for (int step = 0; step < 8; ++step) {
      const std::string before = toml.text();
      edit_both(writer, toml, model);
      ASSERT_EQ(read(toml), model) << "seed " << seed << ", from\n" << before << "\nto\n" << toml.text();
    }
    EXPECT_EQ(toml.value("name"), name);
    for (int other = 1; other <= writer.others; ++other)
      EXPECT_EQ(toml.value(TomlPath() / fmt::format("other{}", other) / "kept"), Value(1)) << toml.text();
  }
}

}  // namespace
}  // namespace lacquer::editor
