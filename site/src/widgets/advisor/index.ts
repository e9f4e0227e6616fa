import type { AdviseRequest, advise, EngineScript } from "../../engine/api.gen.ts";
import { downloadLayout } from "../../kit/download.ts";
import {
  type Basis,
  carryLinks,
  css,
  type Figure,
  html,
  nothing,
  type Run,
  saveFile,
  t,
  Widget,
} from "../../kit/index.ts";
import { controls, OPENING_TABLE, WORKLOADS } from "./controls.ts";
import { contributions, grid, standings, tradeOffs, unitOf } from "./findings.ts";
import { ENGINES, scriptView } from "./script.ts";

interface Advised extends advise.Advice {
  asked: AdviseRequest;
}

/** The layout advisor: it searches layouts for a workload, builds the best, and shows the evidence. */
export default class Advisor extends Widget<typeof controls, Advised> {
  static override controls = controls;
  static override styles = css`
    .role { display: block; font-size: 0.85em; font-weight: 600; }
    .standings .bar-label, .grid code, .queries code { overflow-wrap: anywhere; white-space: normal; }
    .grid td:nth-child(2) { min-width: min(18em, 38vw); }
    .query { white-space: nowrap; }
    .queries { margin: 0.5em 0 0; padding-left: 2.5em; }
    pre {
      max-height: 26em;
      margin: 0;
      padding: 0.8em;
      overflow: auto;
      background: var(--sunken);
      border-radius: var(--radius);
      font: 0.85em/1.5 var(--mono);
    }
    .columns > .stack { align-content: start; }
    ul.notes { margin: 0; padding-left: 1.2em; }
  `;

  /** The workload that stands in while none is given, and the table that it is for. */
  #example = { input: "", workload: "" };
  #script?: EngineScript & { of: Advised };

  protected override presets() {
    if (this.values.input !== OPENING_TABLE) return [];
    return [
      { label: t("Three reports"), values: {} },
      { label: t("Totals only"), values: { workload: WORKLOADS.totals } },
      { label: t("Files are free"), values: { objective: "bytes" } },
      { label: t("A reader without the page index"), values: { reader: "pageindex=off" } },
      { label: t("A hundred times the rows"), values: { tableRows: 4_477_200 } },
    ];
  }

  /** The opening table is searched quickly, so that the page is soon ready. */
  get #effort() {
    return this.given("effort") ?? (this.values.input === OPENING_TABLE ? "quick" : "usual");
  }

  async #exampleFor(run: Run) {
    const { input, read } = this.values;
    if (input === OPENING_TABLE) return WORKLOADS.mixed;
    const { examples } = await run.call("describe", { input, read });
    return examples.map((example) => `${example.sql};`).join("\n");
  }

  protected async compute(run: Run): Promise<Advised> {
    const { input, read, sample, workload, reader, pin, forbid, present, tableRows, storage } = this.values;
    if (!workload) this.#example = { input, workload: await this.#exampleFor(run) };
    const objective = {
      kind: this.values.objective,
      storage,
      constant: this.given("constant"),
      latency: this.given("latency"),
      bandwidth: this.given("bandwidth"),
      prices: { athenaTB: this.given("athenaPrice"), gets: this.given("getPrice") },
    };
    const choices = { reader, pin, forbid, present, tableRows, effort: this.#effort };
    const asked = { input, read, sample, workload: workload || this.#example.workload, objective, ...choices };
    const advice = await run.call("advise", asked, {
      onProgress: (progress) => {
        if (progress.partial && !run.signal.aborted) this.preview({ ...(progress.partial as advise.Advice), asked });
        run.progress(progress);
      },
    });
    return { ...advice, asked };
  }

  protected summary(advice: Advised) {
    return advice.summary;
  }

  protected picture(advice: Advised) {
    return html`${standings(advice)}${advice.holds ? html`<p class="quiet">${advice.holds.sentence}</p>` : nothing}`;
  }

  protected figures(advice: Advised): Figure[] {
    const { recommended, projectionError } = advice;
    const basis = recommended.basis as Basis;
    const figures: Figure[] = [
      { name: "layout", label: t("Layout"), value: recommended.layout, basis, unlisted: true },
      { name: "cost", label: t("Cost"), value: recommended.cost, unit: unitOf(advice), basis },
      { name: "bytes", label: t("Weighted bytes"), value: recommended.bytes, unit: "bytes", basis },
      { name: "estimated", label: t("Layouts estimated"), value: advice.estimates, basis },
    ];
    if (advice.stage === "estimating") return figures;
    figures.push(
      { name: "built", label: t("Layouts scanned"), value: advice.candidates.length, basis },
      { name: "stored", label: t("Stored"), value: recommended.storedBytes, unit: "bytes", basis },
    );
    if (projectionError === undefined) return figures;
    const label = t("Error of a projection from a tenth of these rows");
    return [...figures, { name: "error", label, value: Math.abs(projectionError), unit: "percent", basis: "measured" }];
  }

  protected override details(advice: Advised) {
    if (advice.stage === "estimating") return nothing;
    return html`<div class="columns">${tradeOffs(advice)}${contributions(advice)}</div>${grid(advice)}
      ${advice.record ? this.#downloads(advice, advice.record) : nothing}`;
  }

  #downloads(advice: Advised, record: advise.Record) {
    const { asked, ...evidence } = advice;
    const { input, read, sample, workload, reader, tableRows } = asked;
    const { layout } = advice.recommended;
    const button = (label: string, act: () => unknown) => html`<button type="button" @click=${act}>${label}</button>`;
    const save = (name: string, text: string) => () => saveFile(name, new Blob([text]));
    const script = (engine: string) => () =>
      this.task(async (run) => {
        const written = await run.call("script", { input, read, sample, workload, reader, tableRows, layout, engine });
        this.#script = { ...written, of: advice };
      });
    const files = () => this.task((run) => downloadLayout(run, { input, read, sample, layout }));
    const filesLabel = advice.rows < advice.tableRows ? t("The sample's files") : t("The files");
    const scripts = Object.entries(ENGINES).map(([engine, name]) =>
      button(t("Script for {name}", { name }), script(engine)),
    );
    const verified = t(
      "Every layout that was built holds the input's rows (checksum {checksum}) and gave the same answers.",
      { checksum: advice.checksum },
    );
    return html`<p class="good">${verified}</p>
      <strong>${t("Download the result")}</strong>
      <div class="row">
        ${advice.keep ? nothing : button(filesLabel, files)}
        ${advice.keep || !layout.startsWith("parquet") ? nothing : scripts}
        ${button(t("Decision record (Markdown)"), save("decision.md", record.markdown))}
        ${button(t("Decision record (JSON)"), save("decision.json", JSON.stringify(evidence, null, 2)))}
      </div>
      <div class="row">${this.#links(advice)}</div>
      ${this.#script?.of === advice ? scriptView(this.#script) : nothing}`;
  }

  /** The other pages open on the query that runs most often, with the recommended layout and the present one. */
  #links({ asked, queries, recommended, candidates }: Advised) {
    const statements = queries.map(({ sql, weight }) => (weight === 1 ? sql : `-- weight: ${weight}\n${sql}`));
    const weights = queries.map(({ weight }) => weight);
    const present = candidates.filter(({ roles }) => roles.includes("present"));
    const carried = {
      ...asked,
      sql: statements[weights.indexOf(Math.max(...weights))],
      queries: statements,
      layouts: [...new Set([recommended, ...present].map(({ layout }) => layout))],
    };
    return carryLinks(this.host, carried, ["compare", "anatomy"]);
  }

  #objectiveControls() {
    const filled = this.result?.objective;
    const { objective } = this.values;
    if (objective === "bytes") return nothing;
    if (objective === "time")
      return (["latency", "bandwidth"] as const).map((name) => this.control(name, { value: filled?.[name] }));
    if (objective !== "dollars") return this.control("constant", { value: filled?.constant });
    return [
      this.control("athenaPrice", { value: filled?.prices?.athenaTB }),
      this.control("getPrice", { value: filled?.prices?.gets }),
    ];
  }

  protected override form() {
    const search = html`<div class="controls">
      ${(["pin", "forbid", "present", "storage"] as const).map((name) => this.control(name))}
      ${this.control("effort", { value: this.#effort })}
    </div>`;
    const resized = this.values.tableRows > 0 || this.values.sample > 0;
    return html`<div class="controls">
        ${this.control("input")}${this.control("objective")}${this.#objectiveControls()}
        ${this.control("workload", { value: this.#example.input === this.values.input ? this.#example.workload : "" })}
      </div>
      ${this.fold(t("Limits of the search"), ["pin", "forbid", "present", "storage", "effort"], search)}
      ${this.fold(t("Your engine's reader"), ["reader"], undefined, this.values.reader !== "")}
      ${this.fold(t("A larger table, or a sample"), ["tableRows", "sample", "read"], undefined, resized)}`;
  }
}
