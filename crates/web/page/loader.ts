// Unpacks the page's script and runs it. The security policy knows that by its hash, and runs no other.

import { warn } from "./dom";
import { packed } from "./packed";

interface Policy {
  createScript(text: string): string;
}

declare global {
  var trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;
}

async function load(): Promise<void> {
  const rules: Policy = { createScript: (text) => text };
  const policy = globalThis.trustedTypes?.createPolicy("loader", rules) ?? rules;
  const script = document.createElement("script");
  script.text = policy.createScript(
    await new Response(packed("main").pipeThrough(new DecompressionStream("gzip"))).text(),
  );
  document.body.append(script);
}

load().catch((error) => warn(`This browser can't run the KIM-1: ${error}`));
