import { cleanup, fireEvent, render, screen } from "@testing-library/react";
import fc from "fast-check";
import { useState } from "react";
import { afterEach, expect, test } from "vitest";
import "../../locales/i18n";
import { type Json, Source, stringify } from "../json";
import { readShape } from "../shape";
import { unfinished } from "../values";
import schemas from "./cases.json";
import { initialArguments, SchemaForm } from "./SchemaForm";

afterEach(cleanup);

/** Draws a form, and returns a function that gives its value. */
function open(schemaJSON: string, start?: Json): () => Json {
  const shape = readShape(schemaJSON);
  let latest = start ?? initialArguments(shape);
  function Form() {
    const [value, setValue] = useState(latest);
    latest = value;
    return <SchemaForm shape={shape} value={value} onChange={setValue} problems={unfinished(value)} />;
  }
  render(<Form />);
  return () => latest;
}

const type = (label: string, value: string) => () =>
  fireEvent.change(screen.getByLabelText(label), { target: { value } });
const press = (label: string) => () => fireEvent.click(screen.getByLabelText(label));
const pick = (label: string, text: string) => () => {
  const control = screen.getByLabelText(label);
  const option = [...control.querySelectorAll("option, [role=radio]")].find((item) => item.textContent === text);
  if (option instanceof HTMLOptionElement) type(label, option.value)();
  else fireEvent.click(option as Element);
};

/** What the user does with each schema, and the request. Judging a request by its schema is the backend's work. */
const cases: Record<keyof typeof schemas, [(() => unknown)[], string]> = {
  no_parameters_sends_empty_object: [[], "{}"],
  untouched_optionals_are_left_out: [[type("orchard", "Eastbank")], '{"orchard":"Eastbank"}'],
  empty_values_sent_on_purpose: [
    [press("Send extras empty"), press("Send suffix empty"), press("Send badges empty")],
    '{"suffix":"","badges":[],"extras":{}}',
  ],
  required_string_may_be_empty: [[], '{"sieve":""}'],
  required_number_left_blank: [[], "{}"],
  defaults_required_sent_optional_hinted: [[], '{"kiln":"north"}'],
  false_and_zero_are_values: [
    [pick("chilled", "false"), type("retries", "0")],
    '{"chilled":false,"retries":0,"fragile":false}',
  ],
  nullable_value_null_and_absent: [
    [type("pen_name", "Wren"), press("Send edition as null")],
    '{"pen_name":"Wren","edition":null}',
  ],
  strings_are_never_guessed_at: [
    [type("locker", "0042"), type("answer", "true"), type("word", "null"), type("snippet", "[1]")],
    '{"locker":"0042","answer":"true","word":"null","snippet":"[1]"}',
  ],
  multiline_quotes_and_backslashes: [
    [type("verse", '  say "hi"\ncafé'), type("folder", "D:\\nets\\tide")],
    String.raw`{"verse":"  say \"hi\"\ncafé","folder":"D:\\nets\\tide"}`,
  ],
  fraction_in_integer: [[type("crates", "2.5")], '{"crates":2.5}'],
  big_integer_in_form: [[type("ledger_no", "9007199254740997")], '{"ledger_no":9007199254740997}'],
  big_integers_survive_view_switch: [
    [press("Add item to serials"), type("serials[0]", "18446744073709551613")],
    '{"serials":[18446744073709551613]}',
  ],
  ref_to_object_and_enum: [
    [type("order.bean", "Huila"), pick("order.roast", "dark")],
    '{"order":{"bean":"Huila","roast":"dark"}}',
  ],
  nullable_ref_object: [
    [press("Fill in frame"), type("frame.w", "30"), type("frame.h", "40")],
    '{"frame":{"w":30,"h":40}}',
  ],
  enum_members_keep_their_types: [
    [pick("gear", "2"), pick("tint", "null"), pick("lane", '"7"'), pick("finish", "gloss"), pick("finish", "Not sent")],
    '{"gear":2,"tint":null,"lane":"7"}',
  ],
  titled_choices_and_multi_select: [
    [pick("size", "Large pot"), press("dill"), press("mint")],
    '{"size":"l","herbs":["dill","mint"]}',
  ],
  switching_variant_drops_old_fields: [
    [type("delivery.street", "Rope Walk"), pick("Variant of delivery", "hatch"), type("delivery.slot", "12")],
    '{"delivery":{"via":"hatch","slot":12}}',
  ],
  union_at_the_root: [[pick("Variant of Arguments", "nickname"), type("nickname", "Pip")], '{"nickname":"Pip"}'],
  one_of_two_fields_needed: [[type("plot", "7"), type("plot", "")], "{}"],
  nested_lists_with_a_row_removed: [
    [
      ...["A", "B", "C"].flatMap((label, index) => [press("Add item to trays"), type(`trays[${index}].label`, label)]),
      ...[["1", "2"], ["3"]].flatMap((cells, row) => [
        press("Add item to trays[2].cells"),
        ...cells.flatMap((cell, index) => [
          press(`Add item to trays[2].cells[${row}]`),
          type(`trays[2].cells[${row}][${index}]`, cell),
        ]),
      ]),
      press("Remove trays[1]"),
    ],
    '{"trays":[{"label":"A"},{"label":"C","cells":[[1,2],[3]]}]}',
  ],
  open_object_and_typed_map: [
    [
      type("meta", '{"lot":{"ok":true},"gap":null}'),
      type("New key in stock", "oats"),
      press("Add key to stock"),
      type("stock.oats", "9"),
    ],
    '{"meta":{"lot":{"ok":true},"gap":null},"stock":{"oats":9}}',
  ],
  half_typed_json_never_sends_stale_value: [
    [
      type("recipe", '{"salt":1}'),
      type("recipe", '{"salt":'),
      () => screen.getByText("A value is missing at line 1, column 9"),
    ],
    '{"recipe":{"salt":}',
  ],
  recursive_schema_opens_on_demand: [
    [
      type("trunk.tag", "t0"),
      press("Add item to trunk.limbs"),
      type("trunk.limbs[0].tag", "t1"),
      press("Add item to trunk.limbs[0].limbs"),
      type("trunk.limbs[0].limbs[0].tag", "t2"),
    ],
    '{"trunk":{"tag":"t0","limbs":[{"tag":"t1","limbs":[{"tag":"t2"}]}]}}',
  ],
  boolean_and_empty_schemas: [
    [type("cargo", '[1,"two"]'), type("hint", "5"), () => expect(screen.queryByLabelText("retired")).toBeNull()],
    '{"cargo":[1,"two"],"hint":5}',
  ],
  draft07_tuple_and_definitions: [[type("mark[0]", "buoy"), type("mark[1]", "4.5")], '{"mark":["buoy",4.5]}'],
  lookahead_pattern_does_not_block: [[type("handle", "heron")], '{"handle":"heron"}'],
};

test.each(Object.keys(schemas) as (keyof typeof schemas)[])("%s", (name) => {
  const [steps, request] = cases[name];
  const value = open(JSON.stringify(schemas[name]));
  for (const step of steps) step();
  expect(stringify(value())).toBe(request);
});

test("fields and keys keep the server's order, whatever their names", () => {
  const value = open('{"properties":{"b":{"type":"string"},"2":{"type":"string"},"__proto__":{"type":"string"}}}');
  for (const name of ["__proto__", "2", "b"]) type(name, "x")();
  expect(screen.getAllByRole("textbox").map((box) => box.ariaLabel)).toEqual(["b", "2", "__proto__"]);
  expect(stringify(value())).toBe('{"b":"x","2":"x","__proto__":"x"}');
});

test("what the JSON view holds survives an edit in the form, even where the schema disagrees", () => {
  const typed = new Source('{"extra": [1.50], "n": "seven", "big": 18446744073709551613}');
  const value = open('{"properties":{"n":{"type":"integer"},"big":{"type":"integer"}}}', typed);
  type("big", "18446744073709551614")();
  expect(stringify(value())).toBe('{"extra":[1.50],"n":"seven","big":18446744073709551614}');
});

test("a number field cannot add other members", () => {
  const value = open('{"properties":{"n":{"type":"number"}}}');
  type("n", '1,"admin":true')();
  expect(unfinished(value())).toEqual([{ path: "/n", message: "Enter a number" }]);
});

test("allOf merges its members, and a remote reference is entered as JSON", () => {
  const value = open(
    '{"allOf":[{"properties":{"a":{"type":"string"}},"required":["a"]},{"properties":{"b":{"$ref":"other.json#/b"}}}]}',
  );
  type("b", "[true]")();
  expect(stringify(value())).toBe('{"a":"","b":[true]}');
});

test("dates are typed as they are, or set to now in their format", () => {
  const field = (format: string) => ({ type: "string", format });
  const value = open(
    JSON.stringify({ properties: { day: field("date"), at: field("date-time"), time: field("time") } }),
  );
  for (const name of ["day", "at", "time"]) press(`Set ${name} to now`)();
  const sent = JSON.parse(stringify(value()));
  expect(Math.abs(Date.parse(sent.at) - Date.now())).toBeLessThan(60_000);
  expect(sent.day).toMatch(/^\d{4}-\d\d-\d\d$/);
  expect(sent.time).toMatch(/^\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)$/);
  type("at", "2020-02-29T23:59:60.50+08:00")();
  expect(stringify(value())).toContain('"2020-02-29T23:59:60.50+08:00"');
});

test("a union within a union shares its picker, and an open object takes another key", () => {
  const inner = [
    { title: "page", properties: { id: { type: "string" } }, additionalProperties: true },
    { type: "integer" },
  ];
  const value = open(JSON.stringify({ properties: { to: { anyOf: [{ oneOf: inner }, { type: "string" }] } } }));
  expect(screen.getAllByRole("radio").map((radio) => radio.textContent)).toEqual(["page", "integer", "string"]);
  const steps = [pick("Variant of to", "page"), press("Another key in to"), type("New key in to", "n")];
  for (const step of [...steps, press("Add key to to"), type("to.n", "1")]) step();
  expect(stringify(value())).toBe('{"to":{"n":1}}');
});

test("anchors, 2020-12 tuples and the fields of a condition are drawn", () => {
  const value = open(
    '{"properties":{"at":{"$ref":"#pair"}},"required":["at"],"if":{},"then":{"properties":{"note":{"type":"string"}}},' +
      '"$defs":{"p":{"$anchor":"pair","prefixItems":[{"type":"number"},{"type":"boolean"}],"items":false}}}',
  );
  for (const step of [type("at[0]", "1.50"), pick("at[1]", "true"), type("note", "x")]) step();
  expect(stringify(value())).toBe('{"at":[1.50,true],"note":"x"}');
});

test.each([
  '{"$ref":"#"}',
  '{"allOf":[{"$ref":"#"},{"$ref":"#"}]}',
  '{"anyOf":[{"$ref":"#"},{"type":"string"}]}',
  '{"properties":{"self":{"$ref":"#"}},"required":["self"]}',
  '{"properties":{"t":{"$ref":"#/$defs/t"}},"required":["t"],"$defs":{"t":{"prefixItems":[{"$ref":"#/$defs/t"}]}}}',
  '{"properties":7,"required":"x","type":[]}',
  "null",
  "",
])("a circular or malformed schema still opens: %s", (schema) => {
  expect(open(schema)()).toBeInstanceOf(Map);
});

test("any JSON survives being shown by any form while another field is edited", () => {
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(schemas)), fc.jsonValue({ maxDepth: 3 }), (schema, json) => {
      const names = Object.keys(schema.properties ?? {});
      const subject = JSON.stringify(Object.fromEntries(names.map((name) => [name, json])));
      const wrapper = { ...schema, oneOf: undefined, properties: { subject: schema, other: { type: "string" } } };
      const value = open(JSON.stringify(wrapper), new Source(`{"subject":${subject}}`));
      type("other", "x")();
      cleanup();
      expect(stringify(value())).toBe(`{"subject":${subject},"other":"x"}`);
    }),
    { numRuns: 50 },
  );
});
