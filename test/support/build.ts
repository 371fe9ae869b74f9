import { build } from '../../cli/server/build.ts';

/** Builds once, before the test files would each start a build of their own. */
export async function setup() {
  await build();
}
