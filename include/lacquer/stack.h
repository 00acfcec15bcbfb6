#pragma once

#include <lacquer/library.h>

#include <list>
#include <span>

namespace lacquer {

struct Setting {
  std::string name;
  Value value;
};

/// One use of an effect, with its values.
class Entry {
 public:
  /// From 0 to 1: how much of the effect shows over its own input. At 0 it costs nothing.
  float weight = 1;
  bool enabled = true;

  /// Changes nothing if it fails. Never causes a compile. An image parameter takes a path, and reads the file now.
  Result<> set(std::string_view name, const Value& value);
  /// Gives an image parameter pixels from memory.
  Result<> set_image(std::string_view name, ImageRef image);
  [[nodiscard]] Result<Value> get(std::string_view name) const;

  [[nodiscard]] const EffectRef& effect() const { return effect_; }
  [[nodiscard]] bool active() const { return enabled && weight > 0; }

  /// What the entry holds for one of the effect's parameters.
  struct Held {
    Value value;
    ImageRef image;
  };
  [[nodiscard]] std::span<const Held> held() const { return held_; }
  /// Tells the entry from all others but its copies.
  [[nodiscard]] std::uint64_t id() const { return id_; }

 private:
  friend class Stack;
  Entry(Library library, EffectRef effect, bool listed);

  Library library_;
  EffectRef effect_;
  std::vector<Held> held_;
  std::uint64_t id_;
  bool listed_;
};

/// The effects of a view, and their values. Plain data: a Renderer runs it. Pointers to entries stay good until those
/// are removed.
class Stack {
 public:
  static constexpr std::size_t max_entries = 256;

  explicit Stack(Library library = Library()) : library_(std::move(library)) {}

  /// Appends to the list, which runs in the order written. `use` is a name or a path, as for Library::find.
  Result<Entry*> add(std::string_view use, const std::vector<Setting>& settings = {});
  Result<Entry*> add(EffectRef effect, const std::vector<Setting>& settings = {});
  /// The same from the command line's form: `vignette`, or `my.wgsl:strength=0.5,tint=1,0.8,0.6,weight=0.5`.
  Result<Entry*> add_spec(std::string_view spec);
  /// Switches an effect on outside the list: it runs where its phase, its `order` and its name put it.
  Result<Entry*> enable(std::string_view use, const std::vector<Setting>& settings = {});
  /// Appends the entries of a `*.look.toml`: all of them, or none.
  Result<> add_look(const std::string& path);

  void remove(const Entry* entry);
  /// The first entry of that effect; null if there is none.
  [[nodiscard]] Entry* find(std::string_view effect);

  struct Placed {
    const Entry* entry;
    Phase phase;  ///< The effect's own, or later if a listed entry before it is later.
  };
  /// Every entry, active or not, in the order that they run.
  [[nodiscard]] std::vector<Placed> order() const;
  /// Whether anything is active in the phase. If not, a host can skip recording it.
  [[nodiscard]] bool uses(Phase phase) const;

  [[nodiscard]] const Library& library() const { return library_; }

 private:
  Result<Entry*> insert(EffectRef effect, const std::vector<Setting>& settings, bool listed);

  Library library_;
  std::list<Entry> entries_;
};

}  // namespace lacquer
