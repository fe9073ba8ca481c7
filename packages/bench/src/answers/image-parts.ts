import { messageOf } from '@swarph/base';
import { type Task, imagesOf } from '@swarph/engine';
import { type ImagePart, ProviderError } from '@swarph/models';
import { readImage } from '@swarph/packs';

/** A run lists all its requests at the start, so an image is read only while its request is being sent. */
export function imagePartsOf(task: Task): ImagePart[] {
  return imagesOf(task).map((image) => ({
    type: 'image',
    mediaType: image.mediaType,
    digest: image.digest,
    get base64() {
      try {
        return readImage(image).toString('base64');
      } catch (error) {
        throw new ProviderError('request', messageOf(error));
      }
    },
  }));
}
