// usage: node run.mjs FILE.cql ROUNDS
// Reads patients as JSON on standard input; prints the best time per patient and each patient's statuses.
import { readFileSync } from "node:fs";
import { SystemModelInfoProvider } from "@cqframework/cql/cql";
import { CqlTranslator, LibraryManager, ModelManager, createUcumService } from "@cqframework/cql/cql-to-elm";
import cql from "cql-execution";

const source = readFileSync(process.argv[2], "utf8");
const models = new ModelManager();
models.modelInfoLoader.registerModelInfoProvider(new SystemModelInfoProvider());
// The only units are days and months, so any unit may be taken as valid.
const libraries = new LibraryManager(models, undefined, undefined, createUcumService(null, () => null));
const elm = JSON.parse(CqlTranslator.fromText(source, libraries).toJson());
const errors = (elm.library.annotation ?? []).filter((note) => note.errorSeverity === "error");
if (errors.length) throw new Error(errors.map((each) => `line ${each.startLine}: ${each.message}`).join("\n"));
const library = new cql.Library(elm);

const withDates = (_, value) => (/^\d{4}-\d\d-\d\d$/.test(value) && typeof value === "string" ? cql.Date.parse(value) : value);
const patients = JSON.parse(readFileSync(0, "utf8"), withDates);

let best = Infinity;
let answers;
// The first rounds warm up the JIT compiler.
for (let round = 0; round < Number(process.argv[3]); round++) {
  answers = [];
  const start = performance.now();
  for (const patient of patients) {
    answers.push((await new cql.Executor(library, undefined, patient).exec(new cql.PatientSource([]))).unfilteredResults);
  }
  best = Math.min(best, (performance.now() - start) / patients.length);
}
const statuses = answers.map((all) => Object.fromEntries(Object.entries(all).filter(([name]) => /^(IN|EX)\d/.test(name))));
console.log(JSON.stringify({ milliseconds: best, answers: statuses }));
