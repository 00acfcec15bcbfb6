#pragma once

#include <lacquer/library.h>

#include <list>
#include <map>
#include <span>

namespace lacquer {

struct Setting {
  std::string name;
  Value value;

  bool operator==(const Setting&) const = default;
};

/// What came of bringing a stack up to date.
struct Reload {
  std::vector<std::string> files;  ///< That a Watcher has seen change.
  bool changed = false;            ///< Whether the stack did. Entries may have left with a look's lines.
  std::vector<Diagnostic> errors;  ///< All that is still wrong. For each, the last good version stays.

  /// Whether anything happened at all.
  explicit operator bool() const { return !files.empty() || changed || !errors.empty(); }
};

/// One use of an effect, with its values.
class Entry {
 public:
  /// From 0 to 1: how much of the effect shows over its own input. At 0 it costs nothing.
  float weight = 1;
  bool enabled = true;

  /// Changes nothing if it fails. An image parameter takes a path, and reads the file now.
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

    bool operator==(const Held&) const = default;
  };
  [[nodiscard]] std::span<const Held> held() const { return held_; }
  /// Tells the entry from all others but its copies.
  [[nodiscard]] std::uint64_t id() const { return id_; }
  /// Above 0 while volumes fade from one image to another. The entry then runs on the same input as the one before it,
  /// and this much of its result is mixed into that one's.
  [[nodiscard]] float crossfade() const { return crossfade_; }

 private:
  friend class Stack;
  friend class VolumeBlender;

  /// A value as it was set, to be coerced again for each version of the effect.
  struct Given {
    Value value;
    ImageRef pixels;
    bool is_image = false;

    bool operator==(const Given&) const = default;
  };

  Entry(Library library, EffectRef effect, bool listed);
  [[nodiscard]] ImageRef read_for(const Param& param, const std::string& path) const;
  [[nodiscard]] Held carried_to(const Param& param) const;
  void adopt(EffectRef effect, Reload& reload);
  /// Takes on whatever differs between two versions of its lines in a look, and keeps the rest.
  void follow(const Entry& before, const Entry& after);

  Library library_;
  EffectRef effect_;
  std::string use_;  ///< What the library finds the effect's latest version by. May be empty.
  std::vector<Held> held_;
  std::map<std::string, Given> given_;
  std::uint64_t id_;
  std::uint64_t place_ = 0;  ///< Never falls along the stack. A look's entries share one.
  float crossfade_ = 0;
  bool listed_;
};

/// The effects of a view, and their values. Plain data: a Renderer runs it. Pointers to entries stay good until those
/// are removed.
class Stack {
 public:
  static constexpr std::size_t max_entries = 256;

  explicit Stack(Library library = Library());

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

  /// For a stack that was made afresh to replace `earlier`: entries of the same effects take over their history.
  void continue_from(const Stack& earlier);

  [[nodiscard]] const Library& library() const { return library_; }
  /// Moves to the library's latest effects, images and looks, carrying values over by name. A Watcher calls this.
  Reload refresh();
  /// Of the library, at the last refresh.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  friend class VolumeBlender;

  struct Look {
    std::string path;
    std::uint64_t place;
    std::string text;          ///< Of its last good version,
    std::list<Entry> written;  ///< and the entries as that gave them.
  };

  static void check_room(std::size_t entries);
  /// For entries of this stack, the ones that they are later versions of.
  [[nodiscard]] std::map<const Entry*, Entry> predecessors_in(std::list<Entry> unclaimed) const;
  /// Whether it has changed. If it fails, nothing has.
  bool reread(Look& look);
  Result<Entry*> insert(EffectRef effect, const std::vector<Setting>& settings, bool listed);

  Library library_;
  std::list<Entry> entries_;
  std::vector<Look> looks_;
  std::uint64_t places_ = 0;
  std::uint64_t revision_;
};

}  // namespace lacquer
