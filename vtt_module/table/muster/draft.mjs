// @ts-nocheck
export class Draft {
  key = "";
  static interrupted(_table, _battle) {
    return null;
  }
  static async edit(_table, _battle) {}
  open() {}
  close() {}
}
