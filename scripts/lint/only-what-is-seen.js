// An ESLint rule for src/ui. The types of src/state/seen lack the secret fields of works and sitreps. This rule keeps the
// interface to those types, and guards the secrets that no type of ours can hide, such as a token's name.

/** By type, the properties that hold a secret or list things that may be one. */
const SECRET_PROPERTIES = [
  [/^Token(Document)?\b/, ["name", "hidden", "disposition", "displayName"]],
  [/^Actor\b/, ["name"]],
  [/^Scene\b/, ["tokens"]],
  [/^(Omit<)?Setup\b/, ["objectives"]],
  [/^{ token: string \| null; name: string; hidden: boolean/, ["name", "hidden"]],
];

/** No function that the interface imports may return one of these types, which have secret fields. */
const TYPES_WITH_SECRETS = /\b(Work|Sitrep|SitrepInPlay|Run)\b/;

/** Only src/state/seen asks who is looking, so only its functions may return one of these to the interface. */
const TYPES_TO_FILTER = /\b(Wave|Cover|Occupant|PlacedHazard|OpenRequest|Grenade|Who|Character\[\]|TokenDocument\[\])/;

/** These functions return nothing that they were not given. */
const HARMLESS = ["listCharacters"];

export const onlyWhatIsSeen = {
  meta: { messages: { secret: "`{{name}}` is not made for a viewer. Ask src/state/seen instead." } },
  create(context) {
    const services = context.sourceCode.parserServices;
    const checker = services.program.getTypeChecker();
    const report = (node, name) => context.report({ node, messageId: "secret", data: { name } });
    const namesOf = (type) => [type, ...(type.types ?? [])].map((one) => checker.typeToString(one));

    function checkProperty(node, holder, name) {
      const guarded = SECRET_PROPERTIES.filter(([, names]) => names.includes(name));
      if (guarded.length === 0) return;
      const types = namesOf(services.getTypeAtLocation(holder));
      if (guarded.some(([pattern]) => types.some((type) => pattern.test(type)))) report(node, name);
    }

    return {
      MemberExpression: (node) => checkProperty(node, node.object, node.property.name ?? node.property.value),
      "ObjectPattern > Property": (node) => checkProperty(node, node.parent, node.key.name),
      ImportSpecifier(node) {
        const { name } = node.imported;
        const source = node.parent.source.value;
        if (!/\/(foundry|state)\//.test(source) || HARMLESS.includes(name)) return;
        const forbidden = source.includes("/seen/") ? [TYPES_WITH_SECRETS] : [TYPES_WITH_SECRETS, TYPES_TO_FILTER];
        const signatures = services.getTypeAtLocation(node.local).getCallSignatures();
        const results = signatures.map((signature) => checker.typeToString(signature.getReturnType()));
        if (results.some((result) => forbidden.some((pattern) => pattern.test(result)))) report(node, name);
      },
    };
  },
};
