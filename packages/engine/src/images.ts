/** What the schema gate learnt of one of a task's images. */
export interface LoadedImage {
  /** As the pack writes it. */
  source: string;
  /** Where its path starts. A data URL has none. */
  folder: string | undefined;
  mediaType: string;
  /** Of its bytes. */
  digest: string;
  size: number;
}

/** A symbol, so that no pack can set it and none is written with it, while copies of a task keep it. */
export const LOADED_IMAGES: unique symbol = Symbol('loaded images');

export interface WithImages {
  /** Sent with the prompt. Each is a path inside the pack's own folder, or a data URL. */
  images?: string[];
  [LOADED_IMAGES]?: readonly LoadedImage[];
}

export function imagesOf(task: WithImages): readonly LoadedImage[] {
  return task[LOADED_IMAGES] ?? [];
}

/** Equal for two tasks with the same images: by content where they were loaded, and else by name. */
export function imageKeyOf(task: WithImages): string | undefined {
  if (!task.images?.length) return undefined;
  return JSON.stringify(task[LOADED_IMAGES]?.map(({ digest }) => digest) ?? task.images);
}
