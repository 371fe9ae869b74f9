// The graph command in a process of its own, which a test can kill.
import { graphCommand } from '../../cli/commands/graph.ts';

await graphCommand().parseAsync();
