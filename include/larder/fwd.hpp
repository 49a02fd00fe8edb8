#pragma once

// Declares the types that a game's own headers name in references, pointers and function declarations, so that only
// its source files need the definitions. Use this in place of declarations of your own, which a release may break.
// The default arguments come with the definitions, so until then write `Result<void>` and `Need<void>`.
namespace larder {

// <larder/assets.hpp>
class AnyHandle;
class Assets;
class Bytes;
class DecodeContext;
class Error;
class FinishContext;
class Group;
class Source;
class Stream;
class Subscription;
template <class T>
class Handle;
template <class T>
class Need;
template <class T>
class Result;

// <larder/pool.hpp>
class AnyPool;
class PoolId;
class PoolRegistry;
template <class T>
class Lease;
template <class T>
class Pool;

// <larder/scene.hpp>
class AnyWorld;
class Component;
class Prefab;
struct PrefabNode;
class Scene;
class SceneRequest;
class WorldRequest;
template <class Object>
class Spawn;
template <class Adapter>
class World;

// <larder/live.hpp>
class Download;
class Live;

// <larder/integrations/entt.hpp>
class EnttAdapter;
class EnttInstance;
using EnttWorld = World<EnttAdapter>;

// <larder/integrations/sdl2.hpp> or sdl3.hpp
namespace sdl {
struct Sound;
class Texture;
}  // namespace sdl

}  // namespace larder
