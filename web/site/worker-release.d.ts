declare const RELEASE: { id: string; files: { address: string; integrity?: string }[] };
