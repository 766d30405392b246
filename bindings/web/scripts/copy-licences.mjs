// npm packs nothing from outside the package's folder.

import { copyFileSync } from 'node:fs';

for (const licence of ['LICENSE-APACHE', 'LICENSE-MIT']) copyFileSync(`../../${licence}`, licence);
