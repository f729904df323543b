/** A place in an animation, which any number of viewports can share. A Timeline runs it. */
export class Clock {
  /** With none, the model stands as the file puts it. */
  clip = $state<number>();
  /** In seconds. */
  time = $state(0);
  playing = $state(false);
  speed = $state(1);
}
