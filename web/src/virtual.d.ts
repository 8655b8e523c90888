// The module that build/catalogue.ts makes.
declare module "virtual:catalogue" {
  const listings: import("./engine/types").Listing[];
  export default listings;
}

// The module that build/standalone.ts makes.
declare module "virtual:standalone" {
  const address: string;
  export default address;
}
