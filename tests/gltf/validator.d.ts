// The package has no types of its own.
declare module "gltf-validator" {
    export function validateBytes(
        data: Uint8Array,
        options: { ignoredIssues: string[]; maxIssues: number },
    ): Promise<{ issues: { numErrors: number; numWarnings: number; messages: object[] } }>;
}
