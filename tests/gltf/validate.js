// Fails if Khronos' validator finds an error or a warning in one of the files that are named.
const console = require("node:console");
const fs = require("node:fs");
const process = require("node:process");
const validator = require("gltf-validator");

// A body is under its person's node, so that the person can be moved or deleted as a whole.
const ignoredIssues = ["NODE_SKINNED_MESH_NON_ROOT"];

for (const path of process.argv.slice(2)) {
    validator.validateBytes(fs.readFileSync(path), { ignoredIssues, maxIssues: 20 }).then(({ issues }) => {
        console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
        if (issues.numErrors + issues.numWarnings > 0) {
            console.log(issues.messages);
            process.exitCode = 1;
        }
    });
}
