#pragma once

// All of the core: stacks of effects, and what runs them.

#include <lacquer/canvas.h>
#include <lacquer/explain.h>
#include <lacquer/filter_renderer.h>
#include <lacquer/image_renderer.h>
#include <lacquer/renderer.h>
#include <lacquer/volume.h>
#include <lacquer/watcher.h>
