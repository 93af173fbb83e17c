import { Component } from "../ui/dom.mjs";
/** @extends {Component<any>} */
export class MusterScreen extends Component {}
customElements.define("wc-muster", MusterScreen);
