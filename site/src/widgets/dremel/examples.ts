import paperLines from "./paper.json";

/** The example of the Dremel paper (Melnik and others, 2010). The core's tests read the same file. */
export const paper = { schema: paperLines.schema.join("\n"), records: paperLines.records.join("\n") };

/** Four ways for a list to hold no value, which only definition levels tell apart. */
export const emptyLists = {
  schema: `message Order {
  optional group toppings (LIST) {
    repeated group list {
      optional string element;
    }
  }
}`,
  records: `{"toppings": null}
{"toppings": []}
{"toppings": [null]}
{"toppings": ["oat milk", "cocoa"]}`,
};

export const grid = {
  schema: `message Grid {
  repeated group row {
    repeated int32 cell;
  }
}`,
  records: `{"row": [{"cell": [1, 2, 3]}, {"cell": [4, 5]}]}
{"row": [{"cell": [1]}, {"cell": []}, {"cell": [2, 3]}]}`,
};
