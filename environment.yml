# Everything that `./dev` needs to build, test and lint Lacquer.
name: lacquer
channels:
  - conda-forge
  - nodefaults
dependencies:
  # GPU, and the software adapter for machines without one
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - mesa-lavapipe=26.2
  - libvulkan-loader=1.4
  # Images and video
  - libopenimageio=3.1
  - lcms2=2.19
  - libjpeg-turbo=3
  - libpng=1.6
  - libtiff=4.7
  - libwebp-base=1.6
  - ffmpeg=8.1
  # Models, vector maths, and the trees that rays are traced through
  - assimp=6.0
  - embree=4.4
  - glm=1.0
  # GLSL
  - glslang=16
  - spirv-headers=1.4
  - spirv-tools=2026
  # OpenGL in software, which judges translated GLSL in the tests
  - mesa-llvmpipe=26.2
  - libegl-devel=1.7
  - libgles-devel=1.7
  # Windows and UI
  - font-ttf-ubuntu=0.83
  - glfw=3.5
  - imgui=1.92
  - plutovg=1.3
  # Plumbing
  - cli11=2.7
  - fmt=12
  - indicators=2.3
  - libuv=1.52
  - nlohmann_json=3.12
  - tomlplusplus=3.3
  # Build, test, lint
  - gcc=15
  - gxx=15
  - ccache=4
  - clang-22=22.1
  - clang-tools=22.1
  - cmake=4
  - gtest=1.17
  - ninja=1.13
  - nodejs=26
  - pkg-config=0.29
  - shellcheck
