#pragma once

#include <unordered_map>

#include "scene/rays/geometry.h"
#include "scene/rays/kernel.h"
#include "scene/rays/material_code.h"
#include "scene/texture_cache.h"

namespace lacquer::scene::rays {

/// The code, values and textures of all the materials that rays can meet.
class MaterialTable {
 public:
  /// What an instance needs of its material.
  struct Entry {
    std::uint32_t program = Instance::none;
    std::uint32_t values = 0;
    float cutoff = 0;
    std::uint32_t flags = Instance::one_sided;
    bool emits = false;
  };

  MaterialTable(const gpu::Context& context, TextureCache& textures)
      : context_(context), textures_(textures), words_(context) {}

  /// Takes those materials, none twice, in place of the last. It keeps code that is no
  /// longer used for a while, so that hiding an object needs no compile.
  void assign(std::vector<MaterialRef> materials);
  /// Uploads what has changed since the last call.
  void upload(const Kernel& resample);

  const std::vector<MaterialCase>& cases() const { return cases_; }
  /// Null is plain white.
  Entry entry(const Material* material) const { return material ? entries_.at(material) : Entry(); }
  void bind(Resources& resources) const;

 private:
  struct Bound {
    std::weak_ptr<const TracedProgram> program;  ///< A kernel may still have it.
    gpu::TextureView view;
    gpu::Sampler sampler;
  };

  const TracedProgramRef& code_for(const Material& material);
  void bind_own_textures(const Material& material, const TracedProgramRef& program);
  void fill_layers(std::vector<MaterialTexture> textures, const Kernel& resample);

  const gpu::Context& context_;
  TextureCache& textures_;
  std::vector<MaterialRef> materials_;
  std::unordered_map<const Material*, Entry> entries_;
  std::vector<MaterialCase> cases_;
  bool is_uploaded_ = false;

  GrowingBuffer words_;
  std::vector<MaterialTexture> layered_;  ///< What each layer holds.
  gpu::TextureView layers_;
  std::map<std::pair<std::uint32_t, std::size_t>, Bound> bound_;  ///< By program and texture.
};

}  // namespace lacquer::scene::rays
