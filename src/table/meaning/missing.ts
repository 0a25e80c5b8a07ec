// Texts that stand for the absence of a value.

const PLACEHOLDER =
  /^[([<]?(n\/?a|n\.a\.?|n\/d|nan|nat|null|nil|none|undefined|unknown|missing|empty|blank|tb[acd]|not (available|applicable|known|specified)|no data|\\n|x{3,}|[-–—?*._#/]+)[)\]>]?$/i;
const ERROR_VALUE =
  /^(#(VALUE!|REF!|DIV\/0!|NAME\?|N\/A|NUM!|NULL!|SPILL!|CALC!|ERROR!?|WERT!|BEZUG!|NV|VALEUR!|¡VALOR!)|Err:\d{3}|#{4,}|\[object Object\])$/i;

export function isBlank(text: string): boolean {
  return text.trim() === '';
}

/** A word or mark that people type where they have no value. It may still be meant: `NA` is Namibia. */
function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text.trim());
}

/** What a spreadsheet shows where a formula failed. */
export function isErrorValue(text: string): boolean {
  return ERROR_VALUE.test(text.trim());
}

export function isMissing(text: string): boolean {
  return isBlank(text) || (text.length <= 24 && (isPlaceholder(text) || isErrorValue(text)));
}
