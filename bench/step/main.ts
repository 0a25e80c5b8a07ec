// `npm run bench:step`: prints the speed of one training step as Markdown.
import { stepReport } from './measure';

console.log(await stepReport());
